// Says why a write was stopped.
import { EngramReplayError, MASK } from '@engram/base';
import type { Write } from '@engram/dom';
import { quote } from '@engram/protocol/text';
import { isLikelySecretName } from '@engram/protocol/words';
import type { BoxMismatch } from './boxes.js';
import type { WriteMismatch } from './pairing.js';
import type { StepData } from './run-data.js';
import type { ValueSource } from './shape.js';

const MOST_SHOWN = 5;

export interface WordingContext {
  steps: StepData[];
  /** A step's number, as the task is listed. */
  numberOf(step: number): number;
  mask(text: string): string;
}

function sourceInWords(source: ValueSource, { numberOf }: WordingContext): string {
  switch (source.kind) {
    case 'entered':
      return `what step ${numberOf(source.step)} entered`;
    case 'variable':
      return `the variable "${source.name}"`;
    case 'record':
      return `the id of what step ${numberOf(source.step)} chose`;
    case 'control':
      return 'what its control held';
    case 'page':
      return 'a part of the page’s URL';
    case 'selection':
      return 'the selection';
  }
}

function stopped(summary: string, facts: Record<string, unknown>): EngramReplayError {
  return new EngramReplayError('diverged', summary, { remedy: '', facts: { reason: 'write_mismatch', ...facts } });
}

export function writeStopped(
  { method, url }: Write,
  mismatch: WriteMismatch,
  context: WordingContext,
): EngramReplayError {
  const write = context.mask(`${method} ${new URL(url).pathname}`);
  if (typeof mismatch === 'string') {
    const why = mismatch === 'repeated' ? 'once more than the recording did' : 'which the recording did not';
    return stopped(`the page tried to send ${write}${mismatch === 'repeated' ? '' : ','} ${why}, and it was stopped`, {
      write,
    });
  }
  const { source } = mismatch;
  const field = mismatch.sent[0] && context.mask(mismatch.sent[0].name);
  const isSecret = isLikelySecretName(field ?? '') || (source.kind === 'entered' && context.steps[source.step]?.secret);
  const shown = (values: string[]): string[] =>
    [...new Set(values)].map((value) => (isSecret ? MASK : context.mask(value)));
  // A link gives every part of itself as a possible id. Those of the same kind as what was sent say enough.
  const isNumber = (value = ''): boolean => /^\d+$/.test(value);
  const alike = mismatch.expected.filter((value) => isNumber(value) === isNumber(mismatch.sent[0]?.value));
  const isGuess = (source.kind === 'record' || source.kind === 'page') && alike.length > 0;
  const [expected, sent] = [shown(isGuess ? alike : mismatch.expected), shown(mismatch.sent.map(({ value }) => value))];
  const listed = (values: string[], joint: string): string =>
    values.slice(0, MOST_SHOWN).map(quote).join(joint) || 'nothing';
  const isAll = source.kind === 'selection' || source.kind === 'control';
  const wanted = `${listed(expected, isAll ? ', ' : ' or ')}, ${sourceInWords(source, context)}`;
  const difference =
    field === undefined ? `without ${wanted}` : `with ${listed(sent, ', ')} in ${quote(field)} in place of ${wanted}`;
  return stopped(`the page tried to send ${write} ${difference}, and it was stopped`, { write, field, expected, sent });
}

export function boxInTheWay({ box: { label, checked }, why }: BoxMismatch): EngramReplayError {
  const summary =
    why === 'not_selected_by_a_step'
      ? `${label} is ticked, and no step selected it`
      : `${label} is ${checked ? 'ticked' : 'empty'}, and it was ${checked ? 'empty' : 'ticked'} when the task was recorded`;
  return stopped(summary, { field: label, expected: [String(!checked)], sent: [String(checked)] });
}
