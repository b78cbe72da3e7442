// The page as a tree of what can be read and what can be acted on.
import type { OutlineNode } from '@engram/protocol';
import { familyOf } from '@engram/protocol';
import { squash } from '@engram/protocol/text';
import { handleOf, scrub } from '../handles.js';
import { givenName, placeholderOf } from '../read/accessible-name.js';
import { listLabelOf, looksClickable, nameOf, opensList } from '../read/names.js';
import { isLigature, ownText, partsOf, textIn } from '../read/pieces.js';
import { ANY_CONTROL, isControl, isInput, isSelect, roleOf } from '../read/roles.js';
import { isSecretField, isVeiled } from '../read/secret-fields.js';
import { checkedState, heldValue, isDisabled } from '../read/state.js';
import { linkUrlOf } from '../read/urls.js';
import { hasVisibleBox, isInert, isRendered, isVisible } from '../read/visibility.js';
import { declaredRecord, resemblance } from '../structure/records.js';
import { containerLabel, headingLevel, isDialog } from '../structure/sections.js';
import { childrenOf, queryAll } from '../tree.js';
import { DEEPEST, flattened } from './deep.js';

const CONTAINERS = new Set(
  'banner navigation main complementary contentinfo form search region group radiogroup table row list listitem article menu menubar tablist tabpanel tree toolbar alert status'.split(
    ' ',
  ),
);
const PLAIN_TYPES = /^(?:text|search|checkbox|radio|submit|button|file|number)$/;

function flagsOf(control: Element): string[] {
  const checked = checkedState(control);
  const is = (name: string): boolean => control.getAttribute(`aria-${name}`) === 'true';
  const flags = [
    checked === 'mixed' ? 'mixed' : checked && 'checked',
    isDisabled(control) && 'disabled',
    is('expanded') ? 'expanded' : control.getAttribute('aria-expanded') === 'false' && 'collapsed',
    is('selected') && 'selected',
    control.matches('[multiple],[aria-multiselectable=true]') && 'multiple',
    isInput(control) && !PLAIN_TYPES.test(control.type) && `type=${control.type}`,
    isInert(control) && 'inert',
  ];
  return flags.filter((flag) => typeof flag === 'string');
}

function detailsOf(control: Element): Record<string, string> {
  const family = familyOf(roleOf(control));
  const holdsValue = family === 'textbox' || family === 'slider' || roleOf(control) === 'combobox' || isSelect(control);
  const value = holdsValue ? squash(heldValue(control)) : '';
  const details = {
    label: family === 'button' && opensList(control) ? listLabelOf(control) : undefined,
    placeholder: placeholderOf(control),
    value: value && (isSecretField(control) || isVeiled(control)) ? '[secret]' : value,
    // A query often carries a token.
    href: linkUrlOf(control)?.split('?')[0],
  };
  return Object.fromEntries(
    Object.entries(details).flatMap(([key, text]) => (text && text !== nameOf(control) ? [[key, scrub(text)]] : [])),
  );
}

function leaf(role: string, element: Element, name: string): OutlineNode {
  return { role, name: scrub(name), handle: handleOf(element) };
}

function controlNode(control: Element, depth: number): OutlineNode {
  const node = {
    ...leaf(roleOf(control), control, nameOf(control)),
    flags: flagsOf(control),
    details: detailsOf(control),
  };
  if (isSelect(control))
    return {
      ...node,
      children: [...control.options].map((option) => ({ role: 'option', name: scrub(squash(option.label)) })),
    };
  const inner = control.childElementCount > 0 && queryAll(ANY_CONTROL, control).filter(isControl).length > 0;
  return inner
    ? {
        ...node,
        children: childrenOf(control)
          .flatMap((child) => nodesOf(child, depth + 1))
          .filter((child) => child.role !== 'text'),
      }
    : node;
}

/** A wrapper that is left out gives its text as a line that cannot be acted on. */
function unwrapped(wrapper: Element): (OutlineNode | Element)[] {
  return partsOf(wrapper).flatMap<OutlineNode | Element>((part) => {
    if (typeof part !== 'string') return part;
    return squash(part) && hasVisibleBox(wrapper) ? { role: 'text', name: scrub(squash(part)) } : [];
  });
}

function contentOf(element: Element, depth: number): OutlineNode[] {
  let said = false;
  const parts =
    depth === DEEPEST ? flattened<string | OutlineNode>(element, partsOf(element), unwrapped) : partsOf(element);
  const shown = parts.flatMap((part) => {
    if (typeof part !== 'string') return 'nodeType' in part ? nodesOf(part, depth + 1) : part;
    if (said || !squash(part)) return [];
    said = true;
    // A tied label is already its control's name.
    const control = (element.closest('label') as HTMLLabelElement | null)?.control;
    if ((control && isVisible(control) && nameOf(control).includes(ownText(element))) || !hasVisibleBox(element))
      return [];
    return { ...leaf('text', element, ownText(element)), flags: looksClickable(element) ? ['clickable'] : [] };
  });
  // A hidden input is shown by the label that it is dressed as.
  const dressed = [...element.children].filter(
    (child) => child.matches('input,select') && !isRendered(child) && isVisible(child),
  );
  return [...dressed.map((input) => controlNode(input, depth + 1)), ...shown];
}

/** A plain element with a sibling like it is a record, and its content is kept together. */
function isRepeatedBlock(element: Element): boolean {
  return [element.nextElementSibling, element.previousElementSibling].some(
    (sibling) => sibling && resemblance(element, sibling) !== 'none',
  );
}

function nodesOf(element: Element, depth: number): OutlineNode[] {
  const role = roleOf(element);
  if (!isRendered(element)) return [];
  if (isControl(element)) return isVisible(element) ? [controlNode(element, depth)] : [];
  if (role === 'iframe') return hasVisibleBox(element) ? [leaf(role, element, nameOf(element))] : [];

  const children = isLigature(element) ? [] : contentOf(element, depth);
  const [only] = children;
  if (!only) {
    const pictured = role === 'img' ? givenName(element) !== '' : false;
    const clickable = looksClickable(element) && element.localName !== 'label' && !(element.textContent ?? '').trim();
    return (pictured || clickable) && hasVisibleBox(element)
      ? [{ ...leaf(pictured ? 'img' : 'text', element, nameOf(element)), flags: clickable ? ['clickable'] : [] }]
      : [];
  }
  const isText = children.length === 1 && only.role === 'text';
  if (role === 'heading') {
    const flags = [`level=${headingLevel(element)}`];
    return [isText ? { ...only, role, flags } : { role, name: scrub(textIn(element)), flags, children }];
  }
  if (isText && (/^(?:cell|columnheader|rowheader)$/.test(role) || declaredRecord(element))) return [{ ...only, role }];
  if (isDialog(element)) return [{ role: 'dialog', name: scrub(givenName(element)), children }];
  if (CONTAINERS.has(role) && (role !== 'listitem' || children.length > 1))
    return [{ role, name: scrub(containerLabel(element)), children }];
  const clickable = looksClickable(element);
  if (clickable && isText) return [{ ...only, flags: ['clickable'] }];
  const grouped = children.length > 1 && !/cell|header/.test(role) && (clickable || isRepeatedBlock(element));
  return grouped ? [{ role: 'group', name: '', flags: clickable ? ['clickable'] : [], children }] : children;
}

export function snapshot(): OutlineNode[] {
  return document.body ? nodesOf(document.body, 0) : [];
}
