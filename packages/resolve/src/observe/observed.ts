// The results that a page has handed out, and what each of them stands for.
import { randomBytes } from 'node:crypto';
import { EngramConfigError, EngramResolutionError, type Redactor } from '@engram/base';
import type { DefaultAction, ElementIdentity, InspectedElement } from '@engram/protocol';
import type { Source } from '../context.js';
import { descriptionOf, elementInWords, type Seen, selectorOf } from './inspect.js';

/** Something that can be done on the page. `act` takes it as it is. */
export interface ObservedAction {
  /** The action in words: `click the "Delete" button in the row for "Alice"`. */
  description: string;
  /** CSS that matched exactly this element. ` >>> ` steps into a frame or a shadow root. */
  selector: string;
  /** From 0 to 1. */
  confidence: number;
  /** `fill`, `select` and `upload` need a `value`. */
  action: DefaultAction;
  /** Opaque. By this `act` knows the very element, which no description or selector can promise. */
  ref: string;
}

export interface ObservedEntry {
  element: ElementIdentity;
  /** The `iframe` elements that lead to it, outermost first. */
  frames: ElementIdentity[];
  label: string;
  selector: string;
  action: DefaultAction;
  source: Source;
}

const USES: readonly unknown[] = ['click', 'fill', 'select', 'check', 'uncheck', 'upload'] satisfies DefaultAction[];
const MOST_KEPT = 2000;

const identityOf = ({ handle, target, proof }: InspectedElement): ElementIdentity => ({ handle, target, proof });

/** An identity may hold page text that is secret, so it stays here, and a result carries only a ref to it. */
export class ObservedActions {
  readonly #issued = new Map<string, ObservedEntry>();

  register(all: Seen[], source: Source, redactor: Redactor): ObservedAction[] {
    const actions = all.flatMap((seen) => {
      const selector = selectorOf(seen, redactor);
      if (selector === undefined) return [];
      const ref = randomBytes(6).toString('hex');
      const action = seen.element.defaultAction;
      const [element, frames] = [identityOf(seen.element), seen.frames.map(identityOf)];
      this.#issued.set(ref, { element, frames, label: elementInWords(seen, redactor), selector, action, source });
      const confidence = Math.round(seen.confidence * 100) / 100;
      return { description: descriptionOf(seen, redactor), selector, confidence, action, ref };
    });
    for (const ref of [...this.#issued.keys()].slice(0, -MOST_KEPT)) this.#issued.delete(ref);
    return actions;
  }

  /** The caller may have changed the action, as from `check` to `uncheck`, but not the element. */
  lookUp({ ref, selector, action }: ObservedAction): ObservedEntry {
    const invalid = (summary: string): EngramConfigError =>
      new EngramConfigError('invalid_argument', summary, {
        remedy: 'Nothing was done. Pass an instruction, or one of the results of page.observe() with all its fields.',
      });
    if (typeof ref !== 'string') throw invalid('act was given an object that is not an observed action');
    if (!USES.includes(action)) throw invalid(`an observed action is one of ${USES.join(', ')}`);
    const issued = this.#issued.get(ref);
    if (!issued)
      throw new EngramResolutionError('stale_ref', 'this action was observed in another tab or run, or too long ago', {
        remedy: 'Nothing was done. Call observe again on this page.',
      });
    if (selector !== issued.selector) throw invalid('the selector of an observed action cannot be changed');
    return { ...issued, action };
  }
}
