// Changes to a stored program, for a person who answers its doubts. An agent's run is compiled afresh instead.
import { literal, placeholder } from '@engram/base';
import type { Target } from '@engram/protocol';
import { LATIN_OR_DIGIT, shortDigest, splitAtValues, words } from '@engram/protocol/text';
import { nameFor } from '../learn/derived-values.js';
import type { Hypothesis } from '../learn/hypotheses.js';
import { type Doubt, holdsPart, isListOfOne } from '../trace/doubts.js';
import { digestOfValues } from '../trace/stored-target.js';
import type { Trace, TraceStep } from '../trace/trace.js';

export function withStep(trace: Trace, step: TraceStep, change: Partial<TraceStep>): Trace {
  return { ...trace, steps: trace.steps.map((each) => (each === step ? { ...step, ...change } : each)) };
}

/** From this step on, the hypotheses' text is read from their sources. They all give one text. */
export function withDerived(trace: Trace, step: TraceStep, hypotheses: Hypothesis[]): Trace {
  const [index, text] = [trace.steps.indexOf(step), hypotheses[0]?.text ?? ''];
  const isTaken = (name: string): boolean =>
    trace.steps.some(({ derives }) => derives?.some((each) => each.name === name));
  const name = nameFor(
    step,
    hypotheses.map(({ source }) => source),
    isTaken,
  );
  const general = (template: string): string =>
    template.replace(
      /(\{\{\{\{|\{\{[^{}]+\}\})|(?:(?!\{\{).)+/gs,
      (part, kept) =>
        kept ??
        splitAtValues(part, [literal(text)], { apartFrom: LATIN_OR_DIGIT })
          .map((each, at) => (at % 2 ? placeholder(name) : each))
          .join(''),
    );
  const generalTarget = (target: Target): Target => ({
    ...target,
    name: general(target.name),
    owners: target.owners.map((owner) => ({
      ...owner,
      keys: owner.keys.map((key) => ({ ...key, text: general(key.text) })),
    })),
  });
  const isAnswered = (doubt: Doubt): boolean =>
    isListOfOne(doubt) ||
    ('part' in doubt ? holdsPart(text, doubt.part) || holdsPart(doubt.part, text) : step.values?.[0] === literal(text));

  const steps = trace.steps.map((each, at): TraceStep => {
    const added = hypotheses.flatMap(({ source, back }) => (index - back === at ? { name, source } : []));
    const derives = added.length > 0 ? [...(each.derives ?? []), ...added] : each.derives;
    const entersIt = at > index && each.values?.includes(literal(text)) && each.action === 'fill' && !each.doubts;
    if (at !== index) return { ...each, derives, ...(entersIt && { values: each.values?.map(general) }) };
    const doubts = each.doubts?.filter((doubt) => !isAnswered(doubt));
    const target =
      each.target && (each.action === 'fill' || each.action === 'select' ? each.target : generalTarget(each.target));
    const isRenamed = target && JSON.stringify(target) !== JSON.stringify(each.target);
    return {
      ...each,
      derives,
      doubts: doubts?.length ? doubts : undefined,
      values: each.values?.map(general),
      ...(isRenamed && { target, healed: undefined, learnedWith: digestOfValues(target, new Map([[name, text]])) }),
    };
  });
  const own = words(text).map(shortDigest);
  const signs = trace.end.signs?.map((sign) => ({ ...sign, words: sign.words.filter((word) => !own.includes(word)) }));
  return { ...trace, steps, end: { ...trace.end, signs } };
}
