// Lets the screen choose between a task's branches, and say whether it asks for the steps that it only sometimes does.
import type { Call } from '@engram/base';
import { DETACHED, poll, waitUntil } from '@engram/dom';
import { findingOf } from '@engram/protocol/screens';
import { findingsAt } from '../program/forks.js';
import type { TraceStep } from '../trace/trace.js';
import type { Branch, Course } from './course.js';
import type { ReplaySession } from './session.js';
import { lookFor } from './target-finder.js';

function opensBlock({ line: { steps } }: Course, index: number): boolean {
  return steps[index]?.ifAsked === true && !steps[index - 1]?.ifAsked;
}

export function isAtChoice(course: Course, index: number): boolean {
  return opensBlock(course, index) || course.forksAt(index).length > 0;
}

/** The chosen branch checks its screen like any other, so a screen that none was shown on is a divergence. */
async function takeFork(call: Call, session: ReplaySession, index: number): Promise<void> {
  const { course, inputs } = session;
  const others = course.forksAt(index);
  const variable = others[0]?.variable;
  if (variable === undefined) return;
  const { page } = await session.tabFor(call, session.trace.steps[index] ?? session.trace.end);
  const value = inputs.shown(variable);
  const content = await poll(call, page, async (work) => {
    const read = work.settled && work.meets('answered') && (await page.main.invoke(call, 'content', [value]));
    return read && read !== DETACHED ? read : undefined;
  });
  const finding = findingOf(content, value);
  const expected = ({ line }: Branch) => findingsAt(line, index, variable);
  const all = [course, ...others];
  const chosen =
    all.find((branch) => expected(branch) !== 'record' && expected(branch)?.includes(finding)) ??
    all.find((branch) => expected(branch) === 'record');
  if (!chosen || chosen === course) return;
  inputs.adopt(chosen.line);
  inputs.check(chosen.line, session.environment.checkFile);
  course.take(chosen, index);
}

/** The block is left out only once the page is at rest, and shows what comes after it. */
async function skipUnlessAsked(call: Call, session: ReplaySession, index: number): Promise<void> {
  const { steps } = session.trace;
  const end = steps.findIndex((step, at) => at > index && !step.ifAsked);
  const [first, next] = [steps[index], steps[end]] as [TraceStep, TraceStep | undefined];
  if (!next) return;
  const tab = await session.tabFor(call, first);
  const isThere = async (step: TraceStep): Promise<boolean> =>
    (await lookFor({ call, session, tab, step })).result.found;
  await waitUntil(call, tab.page, 'initialData');
  const isAsked = await poll(call, tab.page, async ({ settled, idle }) => {
    if (idle || (await isThere(first))) return (await isThere(first)) || !(await isThere(next));
    return settled && (await isThere(next)) ? false : undefined;
  });
  if (!isAsked) session.course.skip(index, end);
}

export async function chooseBranch(call: Call, session: ReplaySession, index: number): Promise<void> {
  await takeFork(call, session, index);
  if (!opensBlock(session.course, index)) return;
  await skipUnlessAsked(call, session, index);
  if (!opensBlock(session.course, index)) await takeFork(call, session, index);
}
