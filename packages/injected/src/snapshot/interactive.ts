// A snapshot for acting on the page. Each control and each text has a handle, under the name that `act` knows it by.
import { familyOf } from '@engram/protocol';
import { type Aria, CHOSEN, type Part } from '@engram/protocol/snapshot';
import { squash } from '@engram/protocol/text';
import { wordSet } from '@engram/protocol/words';
import { handleOf } from '../handles.js';
import { givenName, placeholderOf } from '../read/accessible-name.js';
import { iconName } from '../read/icons.js';
import { listLabelOf, looksClickable, nameOf, opensList } from '../read/names.js';
import { isLigature, ownText, partsOf, textIn } from '../read/pieces.js';
import { ANY_CONTROL, isControl, isInput, isSelect, roleOf } from '../read/roles.js';
import { isSecretField, mask } from '../read/secret-fields.js';
import { checkedState, isDisabled } from '../read/state.js';
import { linkUrlOf } from '../read/urls.js';
import { hasVisibleBox, isInert, isRendered, isVisible, styleOf } from '../read/visibility.js';
import { headersOver } from '../structure/columns.js';
import { likeNeighbours } from '../structure/records.js';
import { containerLabel, isDialog } from '../structure/sections.js';
import { isCell } from '../structure/tables.js';
import { queryAll } from '../tree.js';
import { isChosen } from './marks.js';
import { safeText, safeValue } from './part.js';
import { isInSentence, runsOn, sentenceOf } from './sentences.js';
import { classesOf } from './styles.js';
import type { SnapshotReader, Visit } from './walk.js';

const CONTAINER_ROLES = wordSet(
  `banner navigation main complementary contentinfo form search region group radiogroup table row list listitem article
   menu menubar tablist tabpanel tree toolbar alert status`,
);
/** The role already says as much as these types of `input` do. */
const PLAIN_TYPES = /^(?:text|search|checkbox|radio|submit|button|file|number)$/;

function statesOf(control: Element): string[] {
  const checked = checkedState(control);
  const expanded = control.getAttribute('aria-expanded');
  return [
    checked === 'mixed' ? 'mixed' : checked && 'checked',
    isDisabled(control) && 'disabled',
    expanded === 'true' ? 'expanded' : expanded === 'false' && 'collapsed',
    control.matches('[multiple],[aria-multiselectable=true]') && 'multiple',
    isInput(control) && !PLAIN_TYPES.test(control.type) && `type=${control.type}`,
    isInert(control) && 'inert',
  ].filter((state) => typeof state === 'string');
}

function clickability(element: Element): string[] | undefined {
  return looksClickable(element) ? ['clickable'] : undefined;
}

/** The text of a label that is tied to a control is already that control's name. */
function isControlsName(element: Element): boolean {
  const control = element.closest('label')?.control;
  return Boolean(control && isVisible(control) && nameOf(control).includes(ownText(element)));
}

/** A hidden or collapsed element may hold a visible one, so only the leaves are checked for that. */
function isRead({ element }: Visit): boolean {
  if (roleOf(element) === 'iframe') return hasVisibleBox(element);
  return isControl(element) ? isVisible(element) : isRendered(element);
}

function nodesOf(element: Element): (string | Element)[] {
  // An input with `display: none` is still shown by its styled label.
  const hidden = [...element.children].filter((child) => child.matches('input,select') && !isRendered(child));
  return [...hidden, ...partsOf(element)];
}

export function interactiveReader(sentences: boolean): SnapshotReader {
  return { isRead, nodesOf, describe: (part, visit) => describe(part, visit, sentences) };
}

function describe(part: Part, visit: Visit, sentences: boolean): Part | undefined {
  const { element } = visit;
  if (part.frame !== undefined) return { ...part, aria: { role: 'iframe', name: part.name } };
  if (isControl(element)) {
    part.aria = { ...leaf(roleOf(element), element, nameOf(element), statesOf(element)), details: detailsOf(element) };
    if (isSelect(element))
      part.parts = [...element.options].map(({ label, disabled }) => ({
        tag: 'option',
        aria: { role: 'option', name: safeText(label), states: disabled ? ['disabled'] : undefined },
      }));
    else if (element.firstElementChild && queryAll(ANY_CONTROL, element).some(isControl))
      part.parts = partsIn(visit, sentences);
  } else {
    part.parts = isLigature(element) ? [] : partsIn(visit, sentences);
    part.aria = part.parts.length > 0 ? containerAria(element, part.parts.length) : wordlessAria(element);
    if (!part.aria) return undefined;
  }
  // A checked radio button says so itself. A wrapper that is `active`, such as the whole page's, is not a choice.
  const isChoice = part.aria.role || part.aria.record || ownText(element);
  if (isChoice && !element.matches('label,[role=radio],[aria-selected=false]') && isChosen(element, classesOf(element)))
    part.marks = [CHOSEN];
  if (styleOf(element).textDecorationLine.includes('line-through')) part.struck = true;
  return part;
}

function leaf(role: string, element: Element, name: string, states?: string[]): Aria {
  return { role, name: mask(name), handle: handleOf(element), states };
}

function detailsOf(control: Element): Aria['details'] {
  const role = roleOf(control);
  const hasValue = ['textbox', 'slider'].includes(familyOf(role)) || role === 'combobox' || isSelect(control);
  const files = isInput(control) ? [...(control.files ?? [])].map(({ name }) => name).join(', ') : '';
  // The browser's validation bubble is not in the DOM. Its message may quote the value.
  const rejection = control.matches(':user-invalid') ? (control as HTMLInputElement).validationMessage : '';
  const details = {
    label: safeText(familyOf(role) === 'button' && opensList(control) ? listLabelOf(control) : ''),
    placeholder: safeText(placeholderOf(control)),
    value: hasValue ? safeValue(control) : safeText(files),
    // A query often carries a token.
    href: safeText(linkUrlOf(control)?.replace(/\?.*/s, '?…')),
    invalid: rejection && isSecretField(control) ? 'true' : safeText(rejection),
  };
  const name = mask(nameOf(control));
  return Object.fromEntries(
    Object.entries(details).flatMap(([key, text]) => (text && text !== name ? [[key, text]] : [])),
  );
}

/** The text that the element holds directly. Inside a sentence, only what can be clicked keeps a part of its own. */
function textPart(element: Element, sentences: boolean): Part | undefined {
  const isJoined = sentences && isInSentence(element);
  const text = sentences && !isJoined ? sentenceOf(element) : ownText(element);
  if (!text || !hasVisibleBox(element) || (ownText(element) && isControlsName(element))) return undefined;
  const states = clickability(element);
  return isJoined && !states ? undefined : { tag: '#text', aria: leaf('text', element, text, states) };
}

function partsIn(visit: Visit, sentences: boolean): Part[] {
  const children = visit.children();
  const textStart = children.findIndex(({ content, element }) =>
    typeof content === 'string' ? squash(content) : sentences && element && runsOn(element),
  );
  const text = textStart >= 0 && !isControl(visit.element) ? textPart(visit.element, sentences) : undefined;
  if (text) children.splice(textStart, 0, { content: text });
  return children.flatMap(({ content }) => (typeof content === 'object' ? content : []));
}

/** What an element with content is. With no role, it only wraps that content. */
function containerAria(element: Element, partCount: number): Aria {
  const role = roleOf(element);
  if (role === 'heading') return { role, name: safeText(textIn(element)) };
  if (isDialog(element)) return { role: 'dialog', name: safeText(givenName(element)) };
  if (CONTAINER_ROLES.has(role)) return { role, name: safeText(containerLabel(element)) };
  // A table with no headers is often only a layout, whose cells would deepen the outline for nothing.
  if (isCell(element)) return { role: headersOver(element) || (partCount === 1 && ownText(element)) ? role : '' };
  const states = clickability(element);
  return { role: '', states, record: states !== undefined || likeNeighbours(element).length > 0 || undefined };
}

/** A picture, an icon that can be clicked, or an empty cell, which keeps the next cell in its column. */
function wordlessAria(element: Element): Aria | undefined {
  const isPicture = roleOf(element) === 'img' && givenName(element) !== '';
  const states = element.localName === 'label' || element.textContent?.trim() ? undefined : clickability(element);
  if (isPicture || states)
    return hasVisibleBox(element) ? leaf(isPicture ? 'img' : 'text', element, nameOf(element), states) : undefined;
  if (!isCell(element) || !headersOver(element) || !hasVisibleBox(element)) return undefined;
  const icon = element.firstElementChild ? safeText(iconName(element)) : undefined;
  return { role: roleOf(element), ...(icon ? { details: { icon } } : { states: ['empty'] }) };
}
