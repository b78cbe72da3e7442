// What is still unsettled in a program, for people to read.
import { quote } from '@engram/protocol/text';
import type { Doubt } from '../trace/doubts.js';
import { asLastFound, inOrder, type Trace, type TraceStep, variablesIn } from '../trace/trace.js';
import { reportOf } from '../trace/wording.js';
import { conditionsInWords } from './conditions.js';
import { CURRENT, itemOf, listsIn, nameInWords } from './lists.js';
import { sourceInWords } from './sources.js';

/** Something that a further demonstration would settle. */
export interface OpenDoubt {
  /** From 1, as `engram show` numbers them. It is 0 for a variable that no step uses. */
  step: number;
  /** That step and its element, in words. */
  description?: string;
  why: string;
}

export function doubtInWords(doubt: Doubt): string {
  const mayBe = (part: string, what: string): string => `${quote(part)} may be a constant, or ${what}`;
  switch (doubt.from) {
    case 'variable':
      return mayBe(doubt.part, sourceInWords(doubt));
    case 'page':
      return mayBe(doubt.part, sourceInWords(doubt));
    case 'count':
      return mayBe(doubt.part, sourceInWords(doubt));
    case 'extract':
      return mayBe(doubt.part, sourceInWords({ from: 'extract', result: doubt.as, path: doubt.path }));
    case 'field':
      return 'what it types may follow from what the field held';
    case 'list':
      return 'what it enters may have been worked out from a list';
    case 'unknown':
      return `${quote(doubt.part)} differs from what the agent entered before, and needs a variable`;
  }
}

function doubtsAt({ doubts = [], when = [], checkedIf = [], mayClear, derives = [] }: TraceStep): string[] {
  const forms = derives.filter(({ source }) => source.from === 'variable');
  const rivals = [...new Set(forms.map(({ name }) => name))].map((name) => forms.filter((each) => each.name === name));
  return [
    ...new Set(doubts.map(doubtInWords)),
    ...[when, checkedIf].flatMap((each) => (each.length > 1 ? `it follows one of these: ${conditionsInWords(each)}` : [])),
    ...(mayClear ? ['for a blank value, a field that is not empty may be cleared or left'] : []),
    ...rivals.flatMap((each) => (each.length > 1 ? `it enters one of these: ${each.map(({ source }) => sourceInWords(source)).join(', ')}` : [])),
  ];
}

export function doubtsIn(trace: Trace): OpenDoubt[] {
  const at = (step: TraceStep | undefined, why: string): OpenDoubt =>
    step ? { step: inOrder(trace).indexOf(step) + 1, description: reportOf(asLastFound(step)).description, why } : { step: 0, why };
  const userOf = (name: string): TraceStep | undefined => trace.steps.find((step) => variablesIn([step]).includes(name));
  const items = trace.variables.map(({ name }) => name).filter((name) => itemOf(name)?.number !== CURRENT);
  const lengths = listsIn(items).map((list) => {
    const own = items.filter((name) => itemOf(name)?.list === list);
    return at(userOf(own[0] ?? ''), `it holds only for a list of ${own.length} as "${list}", since no loop was seen`);
  });
  const variables = trace.variables.flatMap(({ name, unexplained }) =>
    unexplained ? at(userOf(name), `it is not known what another value of "${nameInWords(name)}" changes, since ${unexplained.why}`) : [],
  );
  const values = trace.steps.flatMap((step) => doubtsAt(step).map((why) => at(step, why)));
  return [...lengths, ...variables, ...values].sort((a, b) => a.step - b.step);
}
