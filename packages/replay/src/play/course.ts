// The straight line of steps that one replay takes through a task's program. What lies ahead may change at a branch.
import type { Variables } from '@engram/base';
import { range, withoutSteps } from '../program/arrange.js';
import { type Fork, forkOf } from '../program/forks.js';
import { expanded, unrolled } from '../program/unroll.js';
import type { Trace, TraceStep } from '../trace/trace.js';

/** A stored trace, and its steps for today's variables. */
export interface Branch {
  program: Trace;
  line: Trace;
}

export class Course implements Branch {
  program: Trace;
  line: Trace;
  readonly #branches: Branch[];
  /** For each step of `line`, the number of the program's step that it was made from. */
  #stored: number[] = [];

  /** `others` are the task's other traces that hold for these variables. */
  constructor(program: Trace, others: Trace[], variables: Variables) {
    this.program = program;
    this.line = unrolled(program, variables);
    this.#branches = [
      { program, line: this.line },
      ...others.map((each) => ({ program: each, line: unrolled(each, variables) })),
    ];
    this.take(this, 0);
  }

  /** The branches that part from this one after so many steps. */
  forksAt(index: number): (Branch & Fork)[] {
    return this.#branches.flatMap((other) => {
      const fork = other.program === this.program ? undefined : forkOf(this.line, other.line);
      return fork?.at === index ? { ...other, ...fork } : [];
    });
  }

  /** Goes on with another line from its step `index`. The steps before that have been done, and stay as they are. */
  take({ program, line }: Branch, index: number): void {
    const { steps, writes = [] } = this.line;
    const isDone = ({ step = index }): boolean => step < index;
    this.program = program;
    this.#stored = line.steps.map(({ stored }, at) => stored ?? at);
    this.line = {
      ...line,
      steps: [...steps.slice(0, index), ...line.steps.slice(index)],
      writes: line.writes && [...writes.filter(isDone), ...line.writes.filter((write) => !isDone(write))],
    };
  }

  /** Goes on with the loop that begins at `index` written out for these items. */
  unrollWith(items: Variables, index: number): void {
    const steps = this.line.steps.map((step, at) => ({ ...step, stored: this.#stored[at] }));
    this.take({ program: this.program, line: expanded({ ...this.line, steps }, items) }, index);
  }

  skip(from: number, to: number): void {
    const steps = this.line.steps.map((step, at) => ({ ...step, stored: this.#stored[at] }));
    this.take({ program: this.program, line: withoutSteps({ ...this.line, steps }, range(from, to)) }, from);
  }

  storedOf(step: TraceStep): TraceStep | undefined {
    return this.program.steps[this.#stored[this.line.steps.indexOf(step)] ?? -1];
  }
}
