// What a page did in answer to a press. If the click then never comes, this shows whether the press was the action.
import type { Press } from '@engram/protocol';
import { isFieldRole } from '@engram/protocol';
import { isWorded, spelledAlike, squash } from '@engram/protocol/text';
import { handleOf } from '../handles.js';
import { forgetReadings } from '../memo.js';
import { isControl, targetRole } from '../read/roles.js';
import { checkedState, heldValue } from '../read/state.js';
import { linkUrlOf } from '../read/urls.js';
import { hasVisibleBox, isVisible } from '../read/visibility.js';
import { closest, contains, focused, isElement, lineage, queryAll, roots } from '../tree.js';

const MOST_FIELDS = 100;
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

function stateOf(field: Element): string {
  return String(checkedState(field) ?? heldValue(field));
}

function reveals({ attributeName, oldValue }: MutationRecord): boolean {
  if (attributeName === 'style') return /display:\s*none|visibility:\s*hidden/.test(oldValue ?? '');
  return attributeName === 'open' ? oldValue === null : attributeName === null || oldValue !== null;
}

export class PressWatch {
  /** The release went to the element, or to something that had captured the pointer. */
  released = false;

  readonly #element: Element;
  readonly #line: Element[];
  readonly #role: string;
  readonly #native: boolean;
  readonly #address = location.href;
  readonly #states: string;
  readonly #values: Map<Element, string>;
  readonly #records: MutationRecord[] = [];
  readonly #observer = new MutationObserver((records) => this.#note(records));
  #changed: string[] | undefined;

  /** Make it before the page hears of the press. */
  constructor(element: Element) {
    this.#element = element;
    this.#line = lineage(element);
    this.#role = targetRole(element);
    const { form, type } = element as HTMLButtonElement;
    this.#native = linkUrlOf(element) !== undefined || (Boolean(form) && /^(?:submit|image|reset)$/.test(type));
    this.#states = this.#statesNow();
    const fields = [focused() ?? [], queryAll('input,select,textarea').slice(0, MOST_FIELDS)].flat();
    this.#values = new Map(fields.flatMap((field) => ('value' in field ? [[field, stateOf(field)]] : [])));
    for (const root of roots()) this.#observer.observe(root, WATCHED);
  }

  /** What changes from here on is not the doing of those who heard the press. */
  stop(): void {
    this.#changed ??= [...this.#values].flatMap(([field, before]) => (stateOf(field) === before ? [] : stateOf(field)));
    this.#note(this.#observer.takeRecords());
    this.#observer.disconnect();
  }

  /** For when the click has come, and nothing need be known. */
  drop(): void {
    this.#observer.disconnect();
  }

  report(): Press {
    this.stop();
    forgetReadings();
    const element = this.#element;
    const survivor = this.#line.find((at) => at.isConnected) ?? document.documentElement;
    return {
      effect: this.#effect(),
      released: this.released,
      native: this.#native,
      hidden: element.isConnected && !isVisible(element),
      survivor: handleOf(survivor),
    };
  }

  #note(records: MutationRecord[]): void {
    for (const record of records) this.#records.push(record);
  }

  #statesNow(): string {
    return this.#line
      .slice(0, 3)
      .flatMap((at) => STATES.map((name) => at.getAttribute(name) ?? 'false'))
      .join();
  }

  #effect(): Press['effect'] {
    const element = this.#element;
    const changed = this.#changed ?? [];
    const came = this.#records
      .filter(reveals)
      .flatMap(({ type, target, addedNodes }) => (type === 'childList' ? [...addedNodes] : target))
      .filter((node) => node.isConnected);
    // A list that closes changes its state too.
    if (isVisible(element)) {
      const opens = (node: Node): boolean => isElement(node) && (node.matches(POPUP) || !!node.querySelector(POPUP));
      const hasFocus =
        isFieldRole(this.#role) && checkedState(element) === undefined && contains(element, focused() ?? document.body);
      if (hasFocus || this.#statesNow() !== this.#states || came.some(opens)) return 'taken';
    }
    if (changed.some((value) => value !== '')) return 'taken';

    // Text that was only drawn again is no news, and neither is the element's successor.
    const own = textsIn(element);
    const gone = this.#records.flatMap(({ removedNodes }) => [...removedNodes].flatMap(textsIn));
    const old = new Set(gone.flatMap((text) => (own.includes(text) ? [] : squash(text.data))));
    const isOwn = ({ data }: Text): boolean => own.some((each) => spelledAlike(squash(each.data), squash(data)));
    const fresh = came.flatMap(textsIn).filter((text) => {
      const holder = text.parentElement;
      if (!holder || old.has(squash(text.data)) || contains(element, holder) || !hasVisibleBox(holder)) return false;
      return !isOwn(text) || targetRole(closest(holder, isControl) ?? holder) !== this.#role || this.#role === 'text';
    });
    if (fresh.some(isOwn)) return 'taken';
    return fresh.length > 0 || location.href !== this.#address ? 'changed' : undefined;
  }
}
