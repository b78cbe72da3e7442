// What each heal changed, read from an entry's revisions.
import type { HealMark } from '@engram/cache';
import type { EntryDetails } from '@engram/core';
import { type Extractions, recipeInWords } from '@engram/extract';
import { type Step, stepInWords, type Target, targetInWords } from '@engram/protocol';
import { programInWords, reportOf, type StoredTask } from '@engram/replay';
import { readStored } from '../memory/wording.js';

export interface HealRecord {
  revision: number;
  writtenAt: Date;
  /** What had changed. */
  what: string;
  /** The lines that differ. `before` is empty if the earlier revision is no longer kept. */
  before: string[];
  after: string[];
}

/** One way in which an entry does its job: a trace, a variant or a recipe. */
interface Way {
  stored: string;
  /** The route or the start URL that it applies to. */
  screen: string;
  lines: string[];
}

type ListedRevision = EntryDetails['history'][number];

/**
 * The migration for revisions that were written before values had a `heal` mark. Only their reason says that they are
 * heals. It must go on matching the sentences of those releases, whatever later ones write.
 */
function healInUnmarkedRevision(reason: string): string | undefined {
  const isHeal = /^(?:healed|recorded again: it diverged|resumed by the agent)/.test(reason);
  return isHeal ? reason.replace(/^healed[:,] /, '') : undefined;
}

/** What had changed, if the revision is a heal. */
function healIn({ revision, reason, value }: ListedRevision): string | undefined {
  const { heal, healRevision } = (value ?? {}) as Partial<HealMark>;
  if (heal === undefined) return healInUnmarkedRevision(reason);
  return healRevision === revision ? String(heal) : undefined;
}

function lineOf({ action, target, to }: Step): string {
  const inWords = (each: Target | undefined): string | undefined => each && `the ${targetInWords(each)}`;
  return stepInWords(action, inWords(target), inWords(to));
}

function waysIn(kind: string, stored: unknown): Way[] {
  const value = readStored(kind, stored);
  const way = (of: unknown, screen: string, lines: string[]): Way => ({ stored: JSON.stringify(of), screen, lines });
  const linesOf = (trace: StoredTask['traces'][number]): string[] =>
    programInWords(trace, { describe: reportOf }).map(({ description }) => description);
  if (!value) return [];
  if (kind === 'task') return (value as StoredTask).traces.map((trace) => way(trace, trace.start, linesOf(trace)));
  if (kind === 'extract')
    return (value as Extractions).ways.map(({ recipe }) => way(recipe, '', recipeInWords(recipe)));
  const { variants = [] } = value as { variants?: { screen?: { route: string }; steps?: Step[] }[] };
  return variants.map((each) => way(each, each.screen?.route ?? '', each.steps?.map(lineOf) ?? []));
}

/** Each of `others` cancels one line, so a step that is now done twice shows. */
function without(lines: string[], others: string[]): string[] {
  const left = [...others];
  return lines.filter((line) => {
    const index = left.indexOf(line);
    if (index >= 0) left.splice(index, 1);
    return index < 0;
  });
}

/** Newest first. */
export function healsOf({ kind, history }: EntryDetails): HealRecord[] {
  return history.flatMap((each, index) => {
    const { revision, writtenAt, value } = each;
    const what = healIn(each);
    if (what === undefined) return [];
    const olds = history[index + 1] ? waysIn(kind, history[index + 1]?.value) : [];
    const fresh = waysIn(kind, value).find(({ stored }) => !olds.some((old) => old.stored === stored));
    const lines = fresh?.lines ?? [];
    const likeness = (old: Way): number => (old.screen === fresh?.screen ? 1000 : 0) + wordsShared(old.lines, lines);
    const earlier = olds.toSorted((a, b) => likeness(b) - likeness(a))[0]?.lines ?? [];
    const [before, after] = [without(earlier, lines), without(lines, earlier)];
    // A heal may leave the words as they were, as for a redrawn icon.
    const isSameInWords = before.length + after.length === 0 && lines.length === 1;
    return { revision, writtenAt, what, ...(isSameInWords ? { before: lines, after: lines } : { before, after }) };
  });
}

function wordsShared(some: string[], others: string[]): number {
  const words = new Set(others.join(' ').split(' '));
  return [...new Set(some.join(' ').split(' '))].filter((word) => words.has(word)).length;
}

/** The steps of its newest way, in words. None for an entry that only reads. */
export function stepsOf({ kind, value }: EntryDetails): string[] {
  return kind === 'extract' ? [] : (waysIn(kind, value)[0]?.lines ?? []);
}
