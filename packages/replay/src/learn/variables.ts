// What two demonstrations show of the variables that neither could explain.

import { plainText, type Variables } from '@engram/base';
import { mentions } from '@engram/protocol/text';
import { isBoolean, isOn } from '../program/conditions.js';
import { isToggle } from '../program/forks.js';
import { givenName, itemOf } from '../program/lists.js';
import type { Demonstration } from '../record/evidence/demonstration.js';
import { enteredBy } from '../record/evidence/literals.js';
import { isUnused, sharesWord, UNEXPLAINED } from '../record/variable-matcher.js';
import {
  conditionsOf,
  type DeclaredVariable,
  type Trace,
  type TraceStep,
  variablesIn,
  writes,
} from '../trace/trace.js';
import { sha } from '../trace/values.js';
import type { Merged } from './merge.js';

const MOST_KINDS = 4;

const isFlag = (variables: Variables, name: string): boolean =>
  /^(?:true|false|)$/.test(plainText(variables[name]) ?? '-');

/** The variables that are on today and were always off, or the other way round. */
export function changedFlags({ variables: declared }: Trace, variables: Variables): string[] {
  return declared.flatMap(({ name, secret, seen = 'on' }) => {
    const isFlippable = !secret && !itemOf(name) && seen !== 'both' && Object.hasOwn(variables, name);
    return isFlippable && isOn(variables, name) !== (seen === 'on') ? name : [];
  });
}

/** Those that the trace holds for other values of. Any difference in today's steps may be their doing. */
export function otherValued({ variables: declared }: Trace, variables: Variables): string[] {
  return declared.flatMap(({ name, unexplained }) =>
    unexplained && !unexplained.digests.includes(sha(plainText(variables[name]) ?? null)) ? name : [],
  );
}

interface Context {
  kin: Trace;
  /** The task's other traces. */
  others: Trace[];
  variables: Variables;
  demonstration: Demonstration;
}

/** Two values that gave one program show that the variable changes nothing else, unless the agent may have been checking it. */
function isSettled(
  { name, unexplained }: DeclaredVariable,
  old: DeclaredVariable,
  trace: Trace,
  context: Context,
): boolean {
  const { others, variables, demonstration } = context;
  const value = plainText(variables[name]) ?? '';
  if (value === 'true' || value === 'false') return true;
  const wasShown = demonstration.steps.some(({ contents }) =>
    contents.some(({ texts }) => texts.some(({ text }) => mentions(text, value))),
  );
  const decides =
    conditionsOf(trace.steps).includes(name) ||
    others.some((other) => other.variables.some((each) => each.name === name && each.unexplained));
  const isChecked = wasShown && unexplained !== undefined && isUnused(unexplained.why);
  const isShared = [unexplained?.why, old.unexplained?.why].includes(UNEXPLAINED.shared);
  // A word such as "gift" may be one of a few kinds, of which the next needs other steps.
  const mayBeKind =
    isUnused(unexplained?.why ?? '') && /^\p{L}+$/u.test(value) && (old.unexplained?.digests.length ?? 0) < MOST_KINDS;
  return !mayBeKind && value !== '' && old.seen !== 'off' && !decides && !isChecked && !isShared;
}

export function reconciled({ trace, isWhole }: Merged, context: Context): DeclaredVariable[] {
  const used = variablesIn(trace.steps.map((step) => ({ ...step, when: undefined, checkedIf: undefined })));
  return trace.variables.map((variable) => {
    const { name, unexplained, seen } = variable;
    const old = context.kin.variables.find((each) => each.name === name);
    // A difference that has no reason may be the variable's doing, unless it is on or off and both have been shown.
    if (!old || !(isWhole || (old.seen === 'both' && isFlag(context.variables, name)))) return variable;
    const both = { ...variable, seen: old.seen === seen ? seen : ('both' as const) };
    const hasGainedSteps = unexplained && isUnused(unexplained.why) && used.includes(name);
    if (!unexplained) return both;
    if (
      !old.unexplained &&
      (isUnused(unexplained.why) ||
        unexplained.why === UNEXPLAINED.doubtful ||
        unexplained.why === UNEXPLAINED.specific)
    )
      return { ...both, unexplained: undefined };
    const digests = [...new Set([...(old.unexplained?.digests ?? []), ...unexplained.digests])];
    const why = hasGainedSteps ? (old.unexplained?.why ?? unexplained.why) : unexplained.why;
    const isNew = digests.length > (old.unexplained?.digests.length ?? 1);
    return { ...both, unexplained: isNew && isSettled(variable, old, trace, context) ? undefined : { digests, why } };
  });
}

/** A branch has no need of the variables that only another one uses, and one that writes nothing has no need of any. */
export function excused(trace: Trace, branches: Trace[]): Trace {
  const ofOthers = branches.flatMap(({ steps }) => variablesIn(steps)).map(givenName);
  const isIdle = branches.length > 0 && !trace.steps.some(writes);
  const isNeedless = ({ name, unexplained }: DeclaredVariable): boolean =>
    unexplained !== undefined && isUnused(unexplained.why) && (isIdle || ofOthers.includes(givenName(name)));
  const variables = trace.variables.flatMap((each): DeclaredVariable | [] => {
    const item = itemOf(each.name);
    if (!isNeedless(each)) return each;
    return item && item.number > 1 ? [] : { name: givenName(each.name), needless: true };
  });
  return { ...trace, variables };
}

/** A box that is named like a boolean follows it, as a field follows a variable that it equals. Changes `trace` in place. */
export function followNamedBoxes(trace: Trace, variables: Variables): void {
  for (const variable of trace.variables.filter(({ name }) => isBoolean(variables[name]))) {
    const { name, unexplained } = variable;
    const [step, another] = trace.steps.filter(
      (each) => isToggle(each) && each.target?.role !== 'radio' && sharesWord(name, each.target?.name ?? ''),
    );
    const rivals = trace.variables.filter(
      (each) => isBoolean(variables[each.name]) && sharesWord(each.name, step?.target?.name ?? ''),
    );
    if (!step || another || rivals.length > 1 || step.effects || !unexplained || !isUnused(unexplained.why)) continue;
    // A constant, or a click between the box and its write, may be something else that the boolean decides.
    const rest = trace.steps.slice(trace.steps.indexOf(step) + 1, -1);
    const isConstant = (each: TraceStep): boolean =>
      each !== step && (isToggle(each) || enteredBy(each).length > 0) && variablesIn([each]).length === 0;
    if (trace.steps.some(isConstant) || rest.some((each) => each.onNewScreen || variablesIn([each]).length === 0))
      continue;
    step.checkedIf = [{ name, is: isOn(variables, name) === (step.action === 'check') }];
    Object.assign(variable, { unexplained: undefined, seen: 'both' });
  }
}
