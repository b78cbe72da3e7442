// Why memory cannot do a task.

export type TaskMiss =
  | { kind: 'unknown_task' }
  | { kind: 'mode'; mode: 'refresh' | 'off' }
  /** No demonstration has shown what this value of the variable changes. */
  | { kind: 'unexplained'; variable: string; why: string }
  /** The explanations that fit the demonstrations so far disagree for these values. */
  | { kind: 'doubt'; step: number; why: string }
  /** Without `length`, the trace holds for a list of any length but 0. */
  | { kind: 'other_list'; variable: string; length?: number }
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
  isSignedOut?: boolean;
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
    case 'unexplained':
      return `it is not known what another value of the variable "${miss.variable}" changes, since ${miss.why}`;
    case 'doubt':
      return `at step ${miss.step}, ${miss.why}`;
    case 'other_list':
      return `it has been shown only with a list of ${miss.length ?? 'one or more'} for the variable "${miss.variable}"`;
    case 'unknown_variable':
      return `it was recorded without the variable "${miss.variable}"`;
    case 'other_start':
      return `the variable "${miss.variable}" stood only in the first page's address, and this page's does not have its value`;
    case 'diverged':
      return `it ${divergenceInWords(miss)}`;
  }
}
