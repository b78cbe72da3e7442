// A snapshot for acting on the page. Each control and each text has a handle, under the name that `act` knows it by.

import { familyOf } from '@engram/protocol';
import { type Aria, CHOSEN, type Part } from '@engram/protocol/snapshot';
import { squash } from '@engram/protocol/text';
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
import { isInSentence, runsOn, sentenceOf } from './sentences.js';
import type { CachedStyle } from './styles.js';
import { Walker } from './walker.js';

const CONTAINER_ROLES = new Set(
  'banner navigation main complementary contentinfo form search region group radiogroup table row list listitem article menu menubar tablist tabpanel tree toolbar alert status'.split(
    ' ',
  ),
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

function isShownAsSelected(element: Element, style: CachedStyle): boolean {
  // A checked radio button says so itself, and its label need not.
  return !element.matches('label,[role=radio],[aria-selected=false]') && isChosen(element, style);
}

export class InteractiveWalker extends Walker {
  readonly #joinsSentences: boolean;

  constructor(joinsSentences: boolean) {
    super();
    this.#joinsSentences = joinsSentences;
  }

  /** A hidden or collapsed element may hold a visible one, so only the leaves are checked for that. */
  protected isRead(element: Element): boolean {
    if (roleOf(element) === 'iframe') return hasVisibleBox(element);
    return isControl(element) ? isVisible(element) : isRendered(element);
  }

  protected nodesOf(element: Element): (string | Element)[] {
    // An input with `display: none` is still shown by its styled label.
    const hidden = [...element.children].filter((child) => child.matches('input,select') && !isRendered(child));
    return [...hidden, ...partsOf(element)];
  }

  protected complete(part: Part, element: Element, style: CachedStyle): Part | undefined {
    if (part.frame !== undefined) return { ...part, aria: { role: 'iframe', name: part.name } };
    const content = isControl(element) ? this.#control(element, style) : this.#container(element, style);
    if (!content) return undefined;
    // A wrapper that is `active`, such as the whole page's, is not one choice among several.
    const isChoice = content.aria?.role || content.aria?.record || ownText(element);
    if (isChoice && element.hasAttributes() && isShownAsSelected(element, style)) part.marks = [CHOSEN];
    // The cached style would miss a rule such as `:checked + span`.
    if (styleOf(element).textDecorationLine.includes('line-through')) part.struck = true;
    return Object.assign(part, content);
  }

  #leaf(role: string, element: Element, name: string, states?: string[]): Aria {
    return { role, name: mask(name), handle: handleOf(element), states };
  }

  #control(control: Element, style: CachedStyle): Partial<Part> {
    const aria = {
      ...this.#leaf(roleOf(control), control, nameOf(control), statesOf(control)),
      details: this.#detailsOf(control),
    };
    if (isSelect(control)) {
      const options = [...control.options].map(({ label }) => ({ role: 'option', name: this.text(label) }));
      return { aria, parts: options.map((option) => ({ tag: 'option', aria: option })) };
    }
    const holdsControls = control.childElementCount > 0 && queryAll(ANY_CONTROL, control).some(isControl);
    return { aria, parts: holdsControls ? this.#partsIn(control, style, undefined) : undefined };
  }

  #detailsOf(control: Element): Aria['details'] {
    const role = roleOf(control);
    const hasValue = ['textbox', 'slider'].includes(familyOf(role)) || role === 'combobox' || isSelect(control);
    const files = isInput(control) ? [...(control.files ?? [])].map(({ name }) => name).join(', ') : '';
    // The browser's validation bubble is not in the DOM. Its message may quote the value.
    const rejection = control.matches(':user-invalid') ? (control as HTMLInputElement).validationMessage : '';
    const details = {
      label: this.text(familyOf(role) === 'button' && opensList(control) ? listLabelOf(control) : ''),
      placeholder: this.text(placeholderOf(control)),
      value: hasValue ? this.valueIn(control) : this.text(files),
      // A query often carries a token.
      href: this.text(linkUrlOf(control)?.replace(/\?.*/s, '?…')),
      invalid: rejection && isSecretField(control) ? 'true' : this.text(rejection),
    };
    const name = mask(nameOf(control));
    return Object.fromEntries(
      Object.entries(details).flatMap(([key, text]) => (text && text !== name ? [[key, text]] : [])),
    );
  }

  #container(element: Element, style: CachedStyle): Partial<Part> | undefined {
    const parts = isLigature(element) ? [] : this.#partsIn(element, style, this.#ownLine(element));
    const aria = parts.length > 0 ? this.#group(element, parts) : this.#wordless(element);
    return aria && { aria, parts };
  }

  /** The line for the text that the element holds directly. */
  #ownLine(element: Element): Part | undefined {
    const text = this.#joinsSentences && !isInSentence(element) ? sentenceOf(element) : ownText(element);
    if (!text || !hasVisibleBox(element) || (ownText(element) && isControlsName(element))) return undefined;
    const states = clickability(element);
    // Inside a sentence, only what can be clicked has a line of its own.
    if (this.#joinsSentences && isInSentence(element) && !states) return undefined;
    return { tag: '#text', aria: this.#leaf('text', element, text, states) };
  }

  /** `ownLine` goes where its text begins. */
  #partsIn(element: Element, style: CachedStyle, ownLine: Part | undefined): Part[] {
    const children = this.childrenOf(element, style);
    const start = children.findIndex((child) =>
      typeof child === 'string' ? squash(child) : this.#joinsSentences && child instanceof Element && runsOn(child),
    );
    return children.flatMap((child, index) => {
      const part = child instanceof Element ? this.partOf(child, style) : child;
      return [...(ownLine && index === start ? [ownLine] : []), ...(typeof part === 'object' ? [part] : [])];
    });
  }

  /** What an element with content is. With no role, it only wraps that content. */
  #group(element: Element, parts: Part[]): Aria {
    const role = roleOf(element);
    if (role === 'heading') return { role, name: this.text(textIn(element)) };
    if (isDialog(element)) return { role: 'dialog', name: this.text(givenName(element)) };
    if (CONTAINER_ROLES.has(role)) return { role, name: this.text(containerLabel(element)) };
    // A table with no headers is often only a layout, whose cells would deepen the outline for nothing.
    if (isCell(element)) return { role: headersOver(element) || (parts.length === 1 && ownText(element)) ? role : '' };
    const states = clickability(element);
    return { role: '', states, record: states !== undefined || likeNeighbours(element).length > 0 || undefined };
  }

  /** A picture, an icon that can be clicked, or an empty cell, which keeps the next cell in its column. */
  #wordless(element: Element): Aria | undefined {
    const isPicture = roleOf(element) === 'img' && givenName(element) !== '';
    const states = element.localName === 'label' || element.textContent?.trim() ? undefined : clickability(element);
    if (isPicture || states)
      return hasVisibleBox(element)
        ? this.#leaf(isPicture ? 'img' : 'text', element, nameOf(element), states)
        : undefined;
    if (!isCell(element) || !headersOver(element) || !hasVisibleBox(element)) return undefined;
    const icon = element.firstElementChild ? this.text(iconName(element)) : undefined;
    return { role: roleOf(element), ...(icon ? { details: { icon } } : { states: ['empty'] }) };
  }
}
