// A trace's steps in plain words.
import { fill, placeholder, type StepReport } from '@engram/base';
import { ordinalInWords, type Spot, selectorsInWords, stepInWords, type Target, targetInWords } from '@engram/protocol';
import { instantiate } from '@engram/protocol/stored';
import { quote } from '@engram/protocol/text';
import { clicksOrPresses, type ExtractStep, inOrder, type Trace, type TraceStep } from './trace.js';

/** A step as a dry run lists it. */
export interface ListedStep extends StepReport {
  /** What it would type, choose, press or open. */
  values?: string[];
  /** It is left out if the page has no need of it. */
  optional?: boolean;
}

type TextOf = (name: string) => string;

/** Only a variable's part of a key is looked for: "Carol White" was recorded for `Carol`, and `Dan` need not be a White. */
function withoutRecordedWords(target: Target): Target {
  const owners = target.owners.map((owner) => ({
    ...owner,
    keys: owner.keys.map((key) => ({ ...key, text: key.part ?? key.text })),
  }));
  return { ...target, owners };
}

/** An optional part is no news, since it does what its element does. */
function atSpot(element: string | undefined, { part, position, optional }: Spot = {}): string | undefined {
  if (optional || !element) return element;
  const node = part && [part.place && ordinalInWords(part.place.index), `<${part.tag}>`].filter(Boolean).join(' ');
  const what = node ? `the ${node} ${part.up ? 'by' : 'in'} ${element}` : element;
  return position ? `${what}, ${Math.round(position.x * 100)}% across and ${Math.round(position.y * 100)}% down` : what;
}

/** Without what it types. */
export function reportOf(step: TraceStep, textOf: TextOf = placeholder): StepReport {
  const { action, target, to, values: [value = ''] = [], tab, imported } = step;
  const selected = imported?.selectors && `the ${selectorsInWords(imported.selectors)}`;
  if (imported?.looksOnly) return { action: 'wait', description: `wait for ${selected}` };
  const inWords = (each: Target | undefined): string | undefined =>
    each && `the ${targetInWords(instantiate(withoutRecordedWords(each), (text) => fill(text, textOf), true))}`;
  const element = atSpot(
    inWords(target) ?? selected ?? (action === 'press' || !clicksOrPresses(step) ? undefined : 'empty space'),
    step.spot,
  );
  const description =
    action === 'goto'
      ? `${step.back ? 'go back to' : 'open'} ${fill(value.replace(/\?.*/, ''), textOf)}`
      : action === 'reload'
        ? 'reload the page'
        : stepInWords(action, element, atSpot(inWords(to), step.toSpot));
  return { action, description: tab ? `${description}, in tab ${tab + 1}` : description };
}

export function listingOf(step: TraceStep, textOf: TextOf = placeholder): ListedStep {
  const { action, description } = reportOf(step, textOf);
  const values = step.values?.map((template) => fill(template, textOf));
  const place = step.adds ? `, ${step.adds} what it holds` : '';
  const onEmpty = step.onEmpty === undefined ? '' : `, or ${quote(fill(step.onEmpty, textOf))} if it is empty`;
  const shown = values && action !== 'goto' ? `${place}: ${values.map(quote).join(', ')}${onEmpty}` : '';
  return {
    action,
    description: description + shown,
    ...(values && { values }),
    ...(step.optional && { optional: true }),
  };
}

export function reportOfExtract({ intent }: ExtractStep, textOf: TextOf): StepReport {
  return { action: 'extract', description: `extract ${fill(intent, textOf)}` };
}

export function stepsInWords(trace: Trace, textOf: TextOf, describe: typeof listingOf): ListedStep[] {
  return inOrder(trace).map((step) => ('intent' in step ? reportOfExtract(step, textOf) : describe(step, textOf)));
}
