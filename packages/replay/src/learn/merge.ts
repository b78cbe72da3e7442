// Joins two demonstrations whose steps differ for a reason that can be seen: a boolean, a blank, or the screen.
import { isLonePlaceholder, placeholdersIn, type Variables } from '@engram/base';
import { spelledAlike } from '@engram/protocol/text';
import { arranged, type Placement } from '../program/arrange.js';
import { type Condition, holds, isBoolean, isOn } from '../program/conditions.js';
import { isSameStep, isToggle } from '../program/forks.js';
import type { Demonstration } from '../record/evidence/demonstration.js';
import { sharesWord } from '../record/variable-matcher.js';
import { isDerived, type Trace, type TraceStep, writes } from '../trace/trace.js';
import type { RecordedWrite } from '../writes/shape.js';
import { type Alignment, align, hasSameIdentity, hasSameRecord, hasSameRole, namesIn } from './align.js';

export interface Merged {
  trace: Trace;
  /** Nothing that either demonstration did is left out, or left without a reason. */
  isWhole: boolean;
}

/** A step that one demonstration had and the other did not, with those next to it that the other lacked too. */
interface LoneStep {
  step: TraceStep;
  block: TraceStep[];
  isToday: boolean;
}

const nonEmpty = <T>(items: T[]): T[] | undefined => (items.length > 0 ? items : undefined);

function stateOfBox({ box = '' }: Pick<TraceStep, 'box'>, { writes: recorded = [] }: Trace): boolean | undefined {
  const columns = recorded.flatMap(({ boxes = {} }) => Object.values(boxes));
  return columns.map((states) => states?.[box]).find((state) => state !== undefined);
}

function blocksOf(steps: TraceStep[], isLone: (step: TraceStep) => boolean): TraceStep[][] {
  const blocks: TraceStep[][] = [[]];
  for (const step of steps) isLone(step) ? blocks.at(-1)?.push(step) : blocks.push([]);
  return blocks.filter((block) => block.length > 0);
}

class Merge {
  readonly #kin: Trace;
  readonly #today: Trace;
  readonly #variables: Variables;
  readonly #demonstration: Demonstration;
  readonly #pairs: Alignment;
  /** The variables that are on today and were always off, or the other way round. */
  readonly #changed: string[];
  isWhole = true;
  /** A difference that a changed variable may have caused cannot be stored as a condition. */
  hasFailed = false;

  constructor(kin: Trace, today: Trace, variables: Variables, demonstration: Demonstration, changed: string[]) {
    this.#kin = kin;
    this.#today = today;
    this.#variables = variables;
    this.#demonstration = demonstration;
    this.#changed = changed;
    const flipped = (template = ''): boolean =>
      isLonePlaceholder(template) && changed.includes(placeholdersIn(template)[0] ?? '');
    const isBlank = (template = ''): boolean =>
      template === '' || (isLonePlaceholder(template) && !isOn(variables, placeholdersIn(template)[0] ?? ''));
    // A field that was emptied when a variable was blank has had that variable.
    const isSameFill = ({ values: [before] = [] }: TraceStep, { values: [now] = [] }: TraceStep): boolean =>
      (isBlank(before) && isBlank(now)) || (before === '' && flipped(now));
    this.#pairs = align(
      kin.steps,
      today.steps,
      isSameStep,
      (a, b) =>
        hasSameIdentity(a, b) && (isToggle(b) || b.onEmpty !== undefined || (b.action === 'fill' && isSameFill(a, b))),
      (a, b) => namesIn(b).some(isDerived) && !b.values && hasSameRecord(a, b),
      (a, b) => namesIn(b).some(isDerived) && (b.values ? hasSameIdentity(a, b) : hasSameRole(a, b)),
    );
  }

  /** The earlier steps and then today's, each as it now is, and the order in which those that stay are to run. */
  steps(): { steps: TraceStep[]; placements: Placement[] } {
    const [earlier, later] = [this.#kin.steps, this.#today.steps];
    const paired = new Set(this.#pairs.values());
    const lone = (all: TraceStep[], isLone: (step: TraceStep) => boolean, isToday: boolean) =>
      new Map(
        blocksOf(all, isLone).flatMap((block) =>
          block.map((step) => [step, this.#lone({ step, block, isToday })] as const),
        ),
      );
    const spliced = lone(earlier, (step) => !paired.has(step), false);
    const added = lone(later, (step) => !this.#pairs.has(step), true);
    const following = (from: number): Placement[] => {
      const end = earlier.findIndex((step, at) => at >= from && paired.has(step));
      return earlier.flatMap((step, index) =>
        index >= from && (end < 0 || index < end) && spliced.get(step) ? { index } : [],
      );
    };
    const placements = later.flatMap((step, at): Placement[] => {
      const alias = earlier.indexOf(this.#pairs.get(step) as TraceStep);
      return alias < 0
        ? [{ index: earlier.length + at }]
        : [{ index: earlier.length + at, alias }, ...following(alias + 1)];
    });
    const steps = [
      ...earlier.map((step) => spliced.get(step) ?? step),
      ...later.map((step, at) => added.get(step) ?? this.#joined(step, earlier.length + at)),
    ];
    return { steps, placements: [...following(0), ...placements] };
  }

  /** Today's writes also carry what the earlier steps that stay gave them. */
  writes(steps: TraceStep[], placements: Placement[]): RecordedWrite[] {
    const offset = this.#kin.steps.length;
    const isSpliced = (index: number): boolean => index < offset && placements.some((each) => each.index === index);
    const ticked = placements.flatMap(({ index }) => (isSpliced(index) && steps[index]?.box ? index : []));
    const own = (this.#today.writes ?? []).map((write): RecordedWrite => {
      if (write.step === undefined) return write;
      const { alias } = placements.find(({ index }) => index === offset + (write.step ?? 0)) ?? {};
      const old = this.#kin.writes?.find(
        (each) => each.step === alias && each.method === write.method && each.address === write.address,
      );
      const values = [
        ...(write.values ?? []).map(({ source, ...value }) => ({
          ...value,
          // A field that was all of one value may hold more when the other run's steps are done.
          ...(old?.values?.some(
            ({ match, fields }) => match === 'contains' && String(fields) === String(value.fields),
          ) && { match: 'contains' as const }),
          source: 'step' in source ? { ...source, step: source.step + offset } : source,
        })),
        ...(old?.values?.filter(({ source }) => 'step' in source && isSpliced(source.step)) ?? []),
      ];
      const ticks = [...(write.ticks ?? []).map((step) => step + offset), ...ticked];
      return { ...write, step: write.step + offset, values: nonEmpty(values), ticks: nonEmpty(ticks) };
    });
    return [...(this.#kin.writes?.filter(({ step }) => step !== undefined && isSpliced(step)) ?? []), ...own];
  }

  #agreeing(conditions: Condition[] | undefined, verdict: boolean): Condition[] | undefined {
    return nonEmpty(conditions?.filter((condition) => holds(condition, this.#variables) === verdict) ?? []);
  }

  #conditions(names: string[], verdictToday: boolean): Condition[] | undefined {
    return nonEmpty(names.map((name) => ({ name, is: isOn(this.#variables, name) === verdictToday })));
  }

  /** Of the variables that changed, one that is named like the box is the one that it follows. */
  #following({ target }: TraceStep, isCheckedToday: boolean): Condition[] | undefined {
    const named = this.#changed.filter((name) => sharesWord(name, target?.name ?? ''));
    return this.#conditions(named.length === 1 ? named : this.#changed, isCheckedToday);
  }

  #wasAlwaysAsToday(name: string): boolean {
    const { seen = 'on' } = this.#kin.variables.find((each) => each.name === name) ?? {};
    return seen === (isOn(this.#variables, name) ? 'on' : 'off');
  }

  #joined(step: TraceStep, index: number): TraceStep {
    const old = this.#pairs.get(step) as TraceStep;
    const isChecked = step.action === 'check';
    const when = this.#agreeing(old.when, true);
    const checkedIf = old.checkedIf
      ? this.#agreeing(old.checkedIf, isChecked)
      : old.action === step.action
        ? nonEmpty(step.checkedIf?.filter(({ name }) => this.#wasAlwaysAsToday(name)) ?? [])
        : this.#following(step, isChecked);
    if (!checkedIf && old.action !== step.action) this.isWhole = false;
    const oldHolds = old.holds?.map((back) => index - (this.#kin.steps.indexOf(old) - back));
    const isSpliced = (back: number): boolean =>
      ![...this.#pairs.values()].includes(this.#kin.steps[index - back] as TraceStep);
    return {
      ...step,
      values: step.values?.[0] === '' ? old.values : step.values,
      holds: nonEmpty([...(step.holds ?? []), ...(oldHolds?.filter(isSpliced) ?? [])]),
      when,
      mayClear: when && old.mayClear,
      checkedIf,
      ifAsked: old.ifAsked,
      until: step.until ?? old.until,
    };
  }

  /** `undefined` for an earlier step that goes. */
  #lone(lone: LoneStep): TraceStep | undefined {
    const { step, isToday } = lone;
    if (step.until || step.ifAsked) return step;
    if (step.optional) return isToday ? step : undefined;
    if (this.#isAskedFor(lone)) return { ...step, ifAsked: true };
    const changed = isToggle(step) && !step.when ? this.#toggle(lone) : this.#conditional(lone);
    if (changed) return changed;
    this.isWhole = false;
    this.hasFailed ||= this.#changed.length > 0;
    return isToday ? step : undefined;
  }

  /** A sign-in, or a screen of its own that came between two steps which otherwise follow each other. */
  #isAskedFor({ block, isToday }: LoneStep): boolean {
    const [{ steps, variables }, other] = isToday ? [this.#today, this.#kin] : [this.#kin, this.#today];
    const [first, next] = [block[0], steps[steps.indexOf(block.at(-1) as TraceStep) + 1]];
    if (!first?.target || !next?.target || block.some(({ when }) => when)) return false;
    const isSecret = (name: string): boolean => variables.some((each) => each.name === name && each.secret);
    const partnerOf = (step: TraceStep | undefined): TraceStep | undefined =>
      isToday ? this.#pairs.get(step as TraceStep) : [...this.#pairs].find(([, old]) => old === step)?.[0];
    const at = other.steps.indexOf(partnerOf(next) as TraceStep);
    const isOnlyDifference = other.steps[at - 1] === partnerOf(steps[steps.indexOf(first) - 1]);
    const [headline, usual] = [first, other.steps[at]].map((step) => step?.screen?.headline);
    const isOtherScreen =
      headline && usual && this.#changed.length === 0 && !headline.some((word) => usual.includes(word));
    return isOnlyDifference && (block.flatMap(namesIn).some(isSecret) || Boolean(isOtherScreen));
  }

  /** A box that was as wanted needed no step, so what counts is its state when each write was sent. */
  #toggle(lone: LoneStep): TraceStep | undefined {
    const { step, isToday } = lone;
    const [isChecked, otherState] = [step.action === 'check', stateOfBox(step, isToday ? this.#kin : this.#today)];
    if (otherState === undefined) return step.checkedIf && step;
    const isCheckedToday = isToday ? isChecked : otherState;
    if (!step.checkedIf && otherState === isChecked) return step;
    const checkedIf = step.checkedIf
      ? this.#agreeing(step.checkedIf, isCheckedToday)
      : this.#following(step, isCheckedToday);
    return checkedIf && { ...step, checkedIf };
  }

  #conditional({ step, block, isToday }: LoneStep): TraceStep | undefined {
    const blanksOf = (each: TraceStep): string[] => namesIn(each).filter((name) => this.#changed.includes(name));
    const causes = nonEmpty(blanksOf(step)) ?? nonEmpty([...new Set(block.flatMap(blanksOf))]) ?? this.#changed;
    const when = step.when ? this.#agreeing(step.when, false) : this.#conditions(causes, isToday);
    const isRead = step.derives?.some(({ source }) => source.from !== 'variable');
    if (!when || isRead || step.tab !== undefined) return undefined;
    const isBlankField = step.action === 'fill' && !step.adds && isLonePlaceholder(step.values?.[0] ?? '');
    const wasLeftFilled =
      !isToday &&
      this.#demonstration.steps.some(({ contents: [content] }) =>
        content?.texts.some(({ kind, label = '' }) => kind === 'value' && spelledAlike(label, step.target?.name ?? '')),
      );
    const mayClear = (step.when ? step.mayClear : isBlankField && blanksOf(step).length > 0) && !wasLeftFilled;
    return { ...step, when, mayClear: mayClear || undefined };
  }
}

/** Whether a box was sent in two states with no step to set it. Each time, the agent may have found it as it wanted it. */
function hasSilentBox(kin: Trace, today: Trace): boolean {
  const keys = (kin.writes ?? []).flatMap(({ boxes = {} }) =>
    Object.values(boxes).flatMap((states) => Object.keys(states ?? {})),
  );
  const isSet = (box: string): boolean => [...kin.steps, ...today.steps].some((step) => step.box === box);
  const differs = (box: string): boolean => ![undefined, stateOfBox({ box }, kin)].includes(stateOfBox({ box }, today));
  return keys.some((box) => !isSet(box) && differs(box));
}

function endsAlike(kin: Trace, today: Trace): boolean {
  const [before, now] = [kin, today].map(({ steps }) => steps.findLast(writes));
  const isSameWrite = before && now ? hasSameIdentity(before, now) : before === now;
  return isSameWrite && kin.end.address === today.end.address && kin.readings?.length === today.readings?.length;
}

/** `undefined` if the two are different programs, each of which holds for its own values. */
export function merged(
  kin: Trace,
  today: Trace,
  variables: Variables,
  demonstration: Demonstration,
  changed: string[],
): Merged | undefined {
  if (!endsAlike(kin, today)) return undefined;
  const merge = new Merge(kin, today, variables, demonstration, changed);
  const { steps, placements } = merge.steps();
  if (merge.hasFailed || (changed.some((name) => isBoolean(variables[name])) && hasSilentBox(kin, today)))
    return undefined;
  const readings = today.readings?.map((each) => ({ ...each, after: each.after + kin.steps.length }));
  const signs = today.end.signs?.filter(
    (sign) => changed.length === 0 || kin.end.signs?.some((old) => String(old.words) === String(sign.words)),
  );
  const secrets = kin.variables.filter(
    ({ name, secret }) => secret && !today.variables.some((each) => each.name === name),
  );
  const both: Trace = {
    ...today,
    variables: [
      ...today.variables,
      ...secrets.filter(({ name }) =>
        placements.some(({ index }) => namesIn(steps[index] as TraceStep).includes(name)),
      ),
    ],
    steps,
    readings,
    writes: today.writes && merge.writes(steps, placements),
    end: {
      ...today.end,
      signs: signs && nonEmpty(signs),
      signsNeeded: signs?.length ? Math.min(today.end.signsNeeded ?? 1, signs.length) : undefined,
    },
  };
  return { trace: arranged(both, placements), isWhole: merge.isWhole };
}
