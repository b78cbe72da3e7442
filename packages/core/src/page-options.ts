// The options of `act`, `exists`, `extract` and `observe`, and the checks on them.
import { type CallOptions, isRecord, isSecret, type OptionKind, type Variables } from '@engram/base';
import type { DialogAnswer } from '@engram/dom';
import { boolean, text } from './config/kinds.js';

export interface ActOptions extends CallOptions {
  /** The values of the instruction's `{{placeholders}}`. */
  variables?: Variables;
  /** The answer to a confirm, prompt or leave-page dialog, or one for each in turn. Any other is dismissed. */
  dialog?: DialogAnswer | DialogAnswer[];
  /** With `false`, a write that the site fails is only listed in `writes`, and not thrown as `write_failed`. */
  checkWrites?: boolean;
}

export interface ActObservedOptions extends Omit<ActOptions, 'variables'> {
  /** The text to type, the option to choose or the file to upload. */
  value?: Variables[string];
}

export interface ExistsOptions extends CallOptions {
  variables?: Variables;
  /** Counts the element only if it is enabled (`true`) or disabled (`false`). */
  enabled?: boolean;
}

export interface ExtractOptions extends CallOptions {
  /** The values of the intent's `{{placeholders}}`. */
  variables?: Variables;
  /** Inside a task, the result's name in `run.data`. */
  as?: string;
  /** Takes a result that is known to be incomplete, in place of an error. */
  allowPartial?: boolean;
  /** Follows "Next" or "Load more" for so many pages, or for all up to 100. */
  pages?: number | 'all';
}

export interface ObserveOptions extends CallOptions {
  /** The values of the intent's `{{placeholders}}`. */
  variables?: Variables;
}

const isAnswer = (value: unknown): boolean =>
  value === 'accept' || value === 'dismiss' || (isRecord(value) && typeof value.text === 'string');

export const variables: OptionKind = { wants: 'an object of names and values', accepts: isRecord };
const dialog: OptionKind = {
  wants: "'accept', 'dismiss' or { text }, or a list of those",
  accepts: (value) => [value].flat().every(isAnswer),
};
const value: OptionKind = {
  wants: 'a string, a number, a secret(), or a function that returns one',
  accepts: (given) => isSecret(given) || ['string', 'number', 'boolean', 'function'].includes(typeof given),
};

const pages: OptionKind = {
  wants: "'all', or a whole number above 0",
  accepts: (given) => given === 'all' || (Number.isInteger(given) && (given as number) > 0),
};

export const OPTION_KINDS = {
  act: { variables, dialog, checkWrites: boolean },
  actObserved: { value, dialog, checkWrites: boolean },
  exists: { variables, enabled: boolean },
  extract: { variables, as: text, allowPartial: boolean, pages },
  observe: { variables },
};
