// The tree as it is rendered: through shadow roots and slots.
import { changes, watch } from './changes.js';
import { forgetMarkup } from './memo.js';
import { hasNewRoot } from './probe/client.js';
import { select } from './selectors.js';

/** Leaves out the commonest elements that cannot have a shadow root. */
const MAY_HOST = ':not(td,th,tr,a,button,input,option,li,label,img,svg,path,i,b)';
/** The roots inside these are the browser's own, and not the page's. */
const NATIVE_HOST =
  'input,textarea,select,option,optgroup,video,audio,details,img,meter,progress,object,embed,marquee,use';

const closedRoots = new WeakMap<Element, ShadowRoot>();

interface Scan {
  structure: number;
  roots: (Document | ShadowRoot)[];
  undefinedYet: Element[];
  /** The hosts and slots, and what holds one. Below any other element, the tree is rendered as it is written. */
  composed: Set<Element>;
}

let scan: Scan | undefined;
let lacksClosedRoot = false;

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isTextNode(node: Node | null): node is Text {
  return node?.nodeType === Node.TEXT_NODE;
}

export function hasTextNode(nodes: Node[]): boolean {
  return nodes.some((node) => isTextNode(node) && node.data.trim() !== '');
}

/** The `class` attribute. On an SVG element, `className` is no string. */
export function classOf(element: Element): string {
  return element.getAttribute('class') ?? '';
}

function shadowOf(element: Element): ShadowRoot | null {
  return element.shadowRoot ?? closedRoots.get(element) ?? null;
}

/** Takes in the closed roots around a node that the driver reached by other means. Says whether any was new. */
export function adoptRootsOf(node: Node): boolean {
  let fresh = false;
  // Frames in one process are searched together.
  if (node.ownerDocument !== document) return false;
  for (let root = node.getRootNode(); root instanceof ShadowRoot; root = root.host.getRootNode()) {
    if (root.host.matches(NATIVE_HOST) || shadowOf(root.host)) continue;
    closedRoots.set(root.host, root);
    fresh = true;
  }
  if (fresh) rescan();
  return fresh;
}

export function isSealedHost(element: Element): boolean {
  return closedRoots.has(element);
}

export function isSealed(element: Element): boolean {
  const root = element.getRootNode();
  return root instanceof ShadowRoot && (root.mode === 'closed' || isSealed(root.host));
}

/** Attaching a shadow root is no mutation, so a search that finds nothing asks for a new scan. */
export function rescan(): void {
  scan = undefined;
  forgetMarkup();
}

/**
 * Takes in the open roots that have come unnoticed, and says whether a closed one has. That stays so until `isUnsealed`
 * tells that the driver has looked for it.
 */
export function catchUpWithRoots(isUnsealed = false): 'whole' | 'sealed' {
  if (hasNewRoot('open')) rescan();
  lacksClosedRoot = !isUnsealed && (lacksClosedRoot || hasNewRoot('closed'));
  return lacksClosedRoot ? 'sealed' : 'whole';
}

function scanned(): Scan {
  const { structure } = changes();
  if (scan?.structure === structure && !scan.undefinedYet.some(shadowOf)) return scan;
  scan = { structure, roots: [document], undefinedYet: [], composed: new Set() };
  const { roots, undefinedYet, composed } = scan;
  for (const root of roots) {
    for (const element of root.querySelectorAll(MAY_HOST)) {
      const shadow = shadowOf(element);
      if (shadow) {
        roots.push(shadow);
        forgetMarkup();
        watch(shadow);
      } else if (element.localName.includes('-')) undefinedYet.push(element);
      if (shadow || (root !== document && element.localName === 'slot'))
        for (let at: Element | null = element; at && !composed.has(at); at = at.parentElement) composed.add(at);
    }
  }
  return scan;
}

/** The document and every shadow root in it. */
export function roots(): readonly (Document | ShadowRoot)[] {
  return scanned().roots;
}

export function parentOf(node: Element): Element | null {
  const parent = node.parentElement;
  if (!parent) return node.parentNode instanceof ShadowRoot ? node.parentNode.host : null;
  const slots = closedRoots.get(parent)?.querySelectorAll('slot');
  return (slots ? [...slots].find((slot) => slot.assignedElements().includes(node)) : node.assignedSlot) ?? parent;
}

export function childNodesOf(element: Element): Node[] {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const nodes: Node[] = [];
  for (let node = (shadowOf(element) ?? element).firstChild; node; node = node.nextSibling) nodes.push(node);
  return nodes;
}

export function childrenOf(element: Element): Element[] {
  return childNodesOf(element).filter(isElement);
}

/** The element, then its ancestors: `most` in all. */
export function lineage(element: Element, most = Infinity): Element[] {
  const line: Element[] = [];
  for (let at: Element | null = element; at && line.length < most; at = parentOf(at)) line.push(at);
  return line;
}

export function closest(element: Element, test: string | ((element: Element) => boolean)): Element | undefined {
  for (let at: Element | null = element; at; at = parentOf(at)) {
    if (typeof test === 'string' ? at.matches(test) : test(at)) return at;
  }
  return undefined;
}

export function contains(outer: Element, inner: Element): boolean {
  return outer.contains(inner) || (roots().length > 1 && closest(inner, (at) => at === outer) !== undefined);
}

/** Every match in the page, or below `scope`, in the order of rendering. The selector may test markup, and no state. */
export function queryAll(selector: string, scope?: Element): Element[] {
  const { composed } = scanned();
  if (composed.size === 0) return select(selector, scope);
  const found: Element[] = [];
  const visit = (element: Element): void => {
    if (!composed.has(element)) for (const match of element.querySelectorAll(selector)) found.push(match);
    else
      for (const child of childrenOf(element)) {
        if (child.matches(selector)) found.push(child);
        visit(child);
      }
  };
  if (scope ?? document.documentElement) visit(scope ?? document.documentElement);
  return found;
}

export function focused(): Element | null {
  let element = document.activeElement;
  for (let inner = element; inner; inner = shadowOf(inner)?.activeElement ?? null) element = inner;
  return element;
}

function holderOfSlottedText(host: Element, x: number, y: number): Element | undefined {
  const root = shadowOf(host);
  if (!hasTextNode([...host.childNodes])) return undefined;
  return root?.elementsFromPoint(x, y).find((at) => at.getRootNode() === root);
}

export function elementAt(x: number, y: number): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element) {
    const root = shadowOf(element);
    const top = root?.elementFromPoint(x, y);
    // Slotted text counts as its host's, though it is drawn inside the element that holds the slot.
    const inner: Element | null | undefined = top === element ? holderOfSlottedText(element, x, y) : top;
    if (!inner || inner.getRootNode() !== root) break;
    element = inner;
  }
  return element;
}

/** The elements that an attribute such as `aria-labelledby` points to. */
export function referenced(element: Element, attribute: string): Element[] {
  const ids = element.getAttribute(attribute)?.trim().split(/\s+/) ?? [];
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.flatMap((id) => root.getElementById?.(id) ?? []);
}
