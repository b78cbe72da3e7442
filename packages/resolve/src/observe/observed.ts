// The results that `observe` has returned, and the element behind each.
import { randomBytes } from 'node:crypto';
import { EngramResolutionError, invalidArgument, type Redactor } from '@engram/base';
import { type DefaultAction, stepInWords, type Target, targetInWords } from '@engram/protocol';
import { printCssPath } from '@engram/protocol/locator';
import type { ResolvedElement, Source } from '../context.js';
import { displayTargetOf, type FramedElement, type ObservedElement } from './inspect.js';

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

export interface ObservedEntry extends FramedElement {
  displayTarget: Target;
  selector: string;
  action: DefaultAction;
  source: Source;
  /** How a model picked it, which a task must record. */
  hints?: ResolvedElement['hints'];
}

const ACTIONS: readonly unknown[] = ['click', 'fill', 'select', 'check', 'uncheck', 'upload'] satisfies DefaultAction[];
const MOST_KEPT = 2000;

/** An identity may hold page text that is secret, so it stays here, and a result carries only a ref to it. */
export class ObservedActions {
  readonly #entries = new Map<string, ObservedEntry>();

  register(
    elements: ObservedElement[],
    { source, hints }: Pick<ObservedEntry, 'source' | 'hints'>,
    redactor: Redactor,
  ): ObservedAction[] {
    const actions = elements.flatMap((observed) => {
      const { element, frames, confidence } = observed;
      const locators = [...frames, element].map(({ locator }) => locator);
      const selector = printCssPath(locators, (text) => redactor.finds(text));
      if (selector === undefined) return [];
      const ref = randomBytes(6).toString('hex');
      const [action, displayTarget] = [element.defaultAction, displayTargetOf(observed, redactor)];
      this.#entries.set(ref, { element, frames, displayTarget, selector, action, source, hints });
      const description = stepInWords(action, `the ${targetInWords(displayTarget)}`);
      return { description, selector, confidence: Math.round(confidence * 100) / 100, action, ref };
    });
    for (const ref of [...this.#entries.keys()].slice(0, -MOST_KEPT)) this.#entries.delete(ref);
    return actions;
  }

  /** The caller may have changed the action, as from `check` to `uncheck`, but not the element. */
  lookUp({ ref, selector, action }: ObservedAction): ObservedEntry {
    const remedy =
      'Nothing was done. Pass an instruction, or one of the results of page.observe() with all its fields.';
    const invalid = (summary: string): Error => invalidArgument(summary, remedy);
    if (typeof ref !== 'string') throw invalid('act was given an object that is not an observed action');
    if (!ACTIONS.includes(action)) throw invalid(`an observed action is one of ${ACTIONS.join(', ')}`);
    const entry = this.#entries.get(ref);
    if (!entry)
      throw new EngramResolutionError('stale_ref', 'this action was observed in another tab or run, or too long ago', {
        remedy: 'Nothing was done. Call observe again on this page.',
      });
    if (selector !== entry.selector) throw invalid('the selector of an observed action cannot be changed');
    return { ...entry, action };
  }
}
