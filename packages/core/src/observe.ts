// What callers give `observe`, and `act` with one of its results, and the checks on what they give.

import type { CallOptions, Variables } from '@engram/base';
import { isRecord, isSecret, type OptionKind } from '@engram/base';
import type { DialogAnswer } from '@engram/dom';

export interface ObserveOptions extends CallOptions {
  /** The values of the intent's `{{placeholders}}`. */
  variables?: Variables;
}

export interface ActObservedOptions extends CallOptions {
  /** The text to type, the option to choose or the file to upload. */
  value?: Variables[string];
  /** The answer to a confirm, prompt or leave-page dialog, or one for each in turn. Any other is dismissed. */
  dialog?: DialogAnswer | DialogAnswer[];
}

export const VALUE: OptionKind = {
  wants: 'a string, a number, a secret(), or a function that returns one',
  accepts: (value) => isSecret(value) || ['string', 'number', 'boolean', 'function'].includes(typeof value),
};

/** The intent may be left out, and the options then come first. */
export function observeArguments(
  first: string | ObserveOptions | undefined,
  second: ObserveOptions | undefined,
): [intent: string | undefined, options: ObserveOptions] {
  return isRecord(first) && second === undefined ? [undefined, first] : [first as string | undefined, second ?? {}];
}
