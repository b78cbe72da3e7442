// The first tier: find a remembered step's element again.

import { placeholdersIn } from '@engram/base';
import { DETACHED, hintsForHeal, intentFor, type Located, locate, type Missed } from '@engram/dom';
import { healInWords, isRecordKind, likeness, routeOf, type Step, type Target } from '@engram/protocol';
import { instantiate, namingParams } from '@engram/protocol/stored';
import { type InstructionContext, mayUseRules, type ResolvedElement, type ResolvedStep } from '../context.js';
import { naming } from '../instruction.js';
import { digestOfValues, type Recalled } from '../memory/memory.js';
import { hintsFor } from './hints.js';

/** A remembered step whose element was not found, and whether the rules or the model may then offer one. */
export interface MemoryMiss {
  /** Absent for a step of a task. */
  recalled?: Recalled;
  step: Pick<Step, 'action' | 'site'>;
  target: Target;
  miss: Missed;
  /**
   * `other`: it was learned for another screen or name, and says nothing of this one.
   * `changed`: this is its screen, so whatever replaces it is a heal.
   * `refused`: its owner is gone, or it has equals. No other tier may choose.
   */
  verdict: 'other' | 'changed' | 'refused';
}

/** Those for these very values come first, then those of this route, then originals, then the most alike. */
export async function rankVariants(
  { call, driver, instruction }: InstructionContext,
  recalled: Recalled[],
): Promise<Recalled[]> {
  if (recalled.length < 2) return recalled;
  const { route } = routeOf(driver.main.url);
  const rank = ({ variant }: Recalled): number =>
    Number(variant.values !== digestOfValues(instruction, namingParams(variant.steps))) * 4 +
    Number(variant.screen.route !== route) * 2 +
    Number(variant.healed !== undefined);
  const ranks = new Map(recalled.map((each) => [each, rank(each)]));
  const best = Math.min(...ranks.values());
  const isTie = [...ranks.values()].filter((each) => each === best).length > 1;
  const screen = isTie ? await driver.main.invoke(call, 'screen') : DETACHED;
  const alike = ({ variant }: Recalled): number =>
    screen === DETACHED ? 0 : likeness(screen.shape, variant.screen.shape);
  return recalled.toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0) || alike(b) - alike(a));
}

/**
 * Whether the model must judge the page afresh. That is also so if a record that the instruction does not name has gone,
 * and the model had not singled it out: it was the only one, or one of several that it took.
 */
function isOutdated(miss: Missed, target: Target, steps: Step[]): boolean {
  const { judged, choice, owners, frames, role, otherValues } = target;
  if (miss.outdated || (judged !== undefined && miss.code === 'not_found')) return true;
  // No rule can say which of a bare block's words another value would be.
  const isNamed = owners.some(({ binds, kind }) => binds === 'named' && !(otherValues && kind === 'block'));
  if (!choice || miss.code !== 'owner_missing' || isNamed || frames?.some(({ binds }) => binds)) return false;
  const alike = steps.filter((step) => step.action === choice.action && step.target?.role === role);
  const wasAlone = choice.seen.length <= 1 && owners.some(({ binds, kind }) => binds && isRecordKind(kind));
  return wasAlone || alike.length > 1;
}

function verdictOn(
  context: InstructionContext,
  { variant }: Recalled,
  target: Target,
  miss: Missed,
  isNewName: boolean,
): MemoryMiss['verdict'] {
  const named = [target, ...(target.frames ?? [])]
    .flatMap((each) => [each, ...each.owners])
    .some(({ binds }) => binds === 'named');
  const { main } = context.driver;
  // A target in a frame has the frame's route, so any page with frames may be its own.
  const onItsRoute =
    context.done.length > 0 || (target.frames ? main.hasChildren : routeOf(main.url).route === variant.screen.route);
  if (miss.outdated) return 'other';
  if (miss.code === 'owner_missing') return named || (onItsRoute && !isNewName) ? 'refused' : 'other';
  if (isNewName || miss.foreign) return 'other';
  if (miss.code === 'ambiguous') return named || onItsRoute ? 'refused' : 'other';
  return miss.elsewhere || !onItsRoute ? 'other' : 'changed';
}

export async function byMemory(
  context: InstructionContext,
  candidates: Recalled[],
  index: number,
  settled: boolean,
  acting: boolean,
): Promise<{ choice?: ResolvedStep; misses: MemoryMiss[] }> {
  const { call, driver, instruction, settings } = context;
  const misses: MemoryMiss[] = [];
  let healed: ResolvedStep | undefined;
  for (const recalled of candidates) {
    const { steps, screen, values: learnedWith } = recalled.variant;
    const step = steps[index] as Step;
    const { action, values = [], accepts, opens, appends, allowsText } = step;
    const choice: ResolvedStep = {
      source: 'memory',
      action,
      values,
      accepts,
      opens,
      appends,
      allowsText,
      from: { recalled, step },
    };
    if (!step.target) return { choice, misses };
    const sameValues = learnedWith === digestOfValues(instruction, namingParams(steps));

    const find = async (stored: Target, isSubject: boolean): Promise<ResolvedElement | undefined> => {
      const target = instantiate(stored, (template) => naming(template, instruction), sameValues);
      const isNewName = !sameValues && placeholdersIn(stored.name).length > 0;
      // A new name is better served by the rules than by a heal of some other name's target.
      const heal = settings.heal && !(isNewName && mayUseRules(settings));
      const intent =
        acting && isSubject && !step.to
          ? { ...intentFor(driver, action), redraws: step.effects?.includes('redraw') }
          : undefined;
      const onScreen = index === 0 && isSubject ? (sameValues ? screen : { ...screen, needs: undefined }) : undefined;
      const request = { target, screen: onScreen, intent, heal, settled, explain: settled, exclusive: isNewName };
      const found = await locate(call, driver, request);
      if (!found.found) {
        const miss = { ...found, outdated: isOutdated(found, target, steps) };
        misses.push({ recalled, step, target, miss, verdict: verdictOn(context, recalled, target, miss, isNewName) });
        return undefined;
      }
      const typed = steps.flatMap((each) => each.values ?? []);
      return {
        located: found,
        target,
        get hints() {
          return hintsForHeal(target, hintsFor(instruction, typed, 'label', target.name));
        },
      };
    };

    const element = await find(step.target, true);
    const to = element && step.to && (await find(step.to, false));
    if (!element || (step.to && !to)) continue;
    const reasons = element.located.healed ?? to?.located.healed;
    if (!reasons) return { choice: { ...choice, element, to }, misses };
    // Healing from the latest form keeps one healed variant, and not one for each change.
    if (!healed || recalled.variant.healed)
      healed = { ...choice, element, to, source: 'healed', healed: healInWords(reasons) };
  }
  return { choice: healed, misses };
}

/** Whether another tier's element may take the place of those that were lost. */
export async function mayReplace(
  { call }: InstructionContext,
  misses: MemoryMiss[],
  { scope, handle }: Pick<Located, 'scope' | 'handle'>,
): Promise<boolean> {
  const relevant = misses.filter(
    ({ miss, verdict, target }) =>
      !miss.foreign &&
      !miss.outdated &&
      (verdict === 'changed' || (miss.code === 'not_found' && target.owners.some((owner) => owner.binds === 'named'))),
  );
  let owned = relevant.length === 0;
  for (const { target, verdict, miss } of relevant) {
    const standing = await scope.frame.invoke(call, 'compare', handle, target);
    if (standing === DETACHED || !standing) return false;
    // Its frame was found, so an element in some other frame is not it.
    const strayed = miss.scope?.via !== undefined && miss.scope.frame !== scope.frame;
    if (verdict === 'changed' && (standing.isOther || strayed)) return false;
    owned ||= standing.owned;
  }
  return owned;
}
