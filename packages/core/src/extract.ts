// What callers give `extract`, and the checks on it.
import type { CallOptions, OptionKind, Variables } from '@engram/base';
import { boolean, text } from './config/kinds.js';
import { VARIABLES } from './task.js';

export interface ExtractOptions extends CallOptions {
  /** The values of the intent's `{{placeholders}}`. */
  variables?: Variables;
  /** Inside a task, the result's name in `run.data`. */
  as?: string;
  /** Takes a result that is known to be incomplete, in place of an error. */
  allowPartial?: boolean;
}

export const EXTRACT_OPTIONS: Record<string, OptionKind> = { variables: VARIABLES, as: text, allowPartial: boolean };
