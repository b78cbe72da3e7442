// Why memory cannot do a task.

export type TaskMiss =
  | { kind: 'unknown_task' }
  | { kind: 'mode'; mode: 'refresh' | 'off' }
  /** `why` is the explanation that was stored with the pin. */
  | { kind: 'pinned'; variable: string; why: string }
  | { kind: 'unknown_variable'; variable: string }
  /** The variable is only in the first page's URL, and this page's URL has another value. */
  | { kind: 'other_start'; variable: string }
  | Divergence;

/** The page did not do what it did when the task was recorded. The texts hold no secret. */
export interface Divergence {
  kind: 'diverged';
  /** From 1, as a dry run numbers them. It is greater than `stepCount` if the check of the end state failed. */
  step: number;
  stepCount: number;
  /** Every action was done, and what failed came after them. */
  atEnd: boolean;
  summary: string;
  /** What the page had in place of what the step needed. */
  seen: readonly string[];
  /** The page asks for a password, and the step's screen did not. */
  asksPassword?: boolean;
}

export function divergenceInWords({ step, stepCount, atEnd, summary }: Divergence): string {
  return `diverged ${atEnd ? 'at its end' : `at step ${step} of ${stepCount}`}: ${summary}`;
}

export function missInWords(miss: TaskMiss): string {
  switch (miss.kind) {
    case 'unknown_task':
      return 'not remembered yet';
    case 'mode':
      return `the mode is ${miss.mode}`;
    case 'pinned':
      return `the variable "${miss.variable}" is pinned to the value that it was recorded with, since ${miss.why}`;
    case 'unknown_variable':
      return `it was recorded without the variable "${miss.variable}"`;
    case 'other_start':
      return `the variable "${miss.variable}" stood only in the first page's address, and this page's does not have its value`;
    case 'diverged':
      return `it ${divergenceInWords(miss)}`;
  }
}
