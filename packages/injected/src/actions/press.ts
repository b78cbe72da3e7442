// What a page did in answer to a press. If the click then never comes, this shows whether the press was the action.
import type { Press } from '@engram/protocol';
import { isFieldRole } from '@engram/protocol';
import { isWorded, spelledAlike, squash } from '@engram/protocol/text';
import { handleOf } from '../handles.js';
import { forgetReadings } from '../memo.js';
import { isControl, targetRole } from '../read/roles.js';
import { checkedState, fieldState } from '../read/state.js';
import { linkUrlOf } from '../read/urls.js';
import { hasVisibleBox, isVisible } from '../read/visibility.js';
import { closest, contains, focused, isElement, lineage, queryAll, roots } from '../tree.js';

const MAX_FIELDS = 100;
const WATCHED: MutationObserverInit = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeOldValue: true,
  attributeFilter: ['hidden', 'open', 'style'],
};
const STATES = ['aria-expanded', 'aria-pressed', 'aria-selected', 'aria-checked', 'aria-current'];
const POPUP = '[role=menu],[role=listbox]';

function textsIn(node: Node): Text[] {
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const texts = node instanceof Text ? [node] : [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  return texts.filter(({ data }) => isWorded(data));
}

function reveals({ attributeName, oldValue }: MutationRecord): boolean {
  if (attributeName === 'style') return /display:\s*none|visibility:\s*hidden/.test(oldValue ?? '');
  return attributeName === 'open' ? oldValue === null : attributeName === null || oldValue !== null;
}

export class PressWatch {
  /** The release went to the element, or to something that had captured the pointer. */
  released = false;

  readonly #element: Element;
  readonly #ancestors: Element[];
  readonly #role: string;
  readonly #native: boolean;
  readonly #url = location.href;
  readonly #states: string;
  readonly #values: Map<Element, string>;
  readonly #batches: MutationRecord[][] = [];
  readonly #observer = new MutationObserver((records) => this.#batches.push(records));
  #changed: string[] | undefined;

  /** Create it before the page's listeners get the press. */
  constructor(element: Element) {
    this.#element = element;
    this.#ancestors = lineage(element);
    this.#role = targetRole(element);
    const { form, type } = element as HTMLButtonElement;
    this.#native = linkUrlOf(element) !== undefined || (Boolean(form) && /^(?:submit|image|reset)$/.test(type));
    this.#states = this.#statesNow();
    const fields = [focused() ?? [], queryAll('input,select,textarea').slice(0, MAX_FIELDS)].flat();
    this.#values = new Map(fields.flatMap((field) => ('value' in field ? [[field, fieldState(field)]] : [])));
    for (const root of roots()) this.#observer.observe(root, WATCHED);
  }

  /** Later changes are not caused by the press's listeners. */
  stop(): void {
    this.#changed ??= [...this.#values].flatMap(([field, before]) =>
      fieldState(field) === before ? [] : fieldState(field),
    );
    this.#batches.push(this.#observer.takeRecords());
    this.#observer.disconnect();
  }

  /** The click has arrived, so no report is needed. */
  discard(): void {
    this.#observer.disconnect();
  }

  report(): Press {
    this.stop();
    forgetReadings();
    const survivor = this.#ancestors.find((at) => at.isConnected) ?? document.documentElement;
    return {
      effect: this.#effect(),
      released: this.released,
      native: this.#native,
      hidden: this.#element.isConnected && !isVisible(this.#element),
      survivor: handleOf(survivor),
    };
  }

  #statesNow(): string {
    return this.#ancestors
      .slice(0, 3)
      .flatMap((at) => STATES.map((name) => at.getAttribute(name) ?? 'false'))
      .join();
  }

  #effect(): Press['effect'] {
    const element = this.#element;
    const records = this.#batches.flat();
    const appeared = records
      .filter(reveals)
      .flatMap(({ type, target, addedNodes }) => (type === 'childList' ? [...addedNodes] : target))
      .filter((node) => node.isConnected);
    // A list that closes changes its state too.
    if (isVisible(element)) {
      const opens = (node: Node): boolean => isElement(node) && (node.matches(POPUP) || !!node.querySelector(POPUP));
      const hasFocus =
        isFieldRole(this.#role) && checkedState(element) === undefined && contains(element, focused() ?? document.body);
      if (hasFocus || this.#statesNow() !== this.#states || appeared.some(opens)) return 'taken';
    }
    if (this.#changed?.some((value) => value !== '')) return 'taken';

    // Text that was only drawn again does not count, and neither does the element's replacement.
    const own = textsIn(element);
    const gone = records.flatMap(({ removedNodes }) => [...removedNodes].flatMap(textsIn));
    const old = new Set(gone.flatMap((text) => (own.includes(text) ? [] : squash(text.data))));
    const isOwn = ({ data }: Text): boolean => own.some((each) => spelledAlike(squash(each.data), squash(data)));
    const fresh = appeared.flatMap(textsIn).filter((text) => {
      const holder = text.parentElement;
      if (!holder || old.has(squash(text.data)) || contains(element, holder) || !hasVisibleBox(holder)) return false;
      return !isOwn(text) || targetRole(closest(holder, isControl) ?? holder) !== this.#role || this.#role === 'text';
    });
    if (fresh.some(isOwn)) return 'taken';
    return fresh.length > 0 || location.href !== this.#url ? 'changed' : undefined;
  }
}
