// What each heal changed, read from an entry's revisions.

import { type Extractions, recipeInWords } from '@engram/extract';
import { type Step, stepInWords, type Target, targetInWords } from '@engram/protocol';
import type { StoredTask } from '@engram/replay';
import { stepsAsLastSeen } from '@engram/replay';
import { READERS } from './entries.js';
import type { EntryDetails } from './memory.js';

export interface HealRecord {
  revision: number;
  writtenAt: Date;
  reason: string;
  /** The lines that differ. `before` is empty if the earlier revision is no longer kept. */
  before: string[];
  after: string[];
}

/** One way in which an entry does its job: a trace, a variant or a recipe. */
interface Way {
  stored: string;
  /** Ways for the same screen have the same. */
  screen: string;
  lines: string[];
}

const IS_A_HEAL = /^(?:healed|recorded again: it diverged|resumed by the agent)/;

function lineOf({ action, target, to }: Step): string {
  const inWords = (each: Target | undefined): string | undefined => each && `the ${targetInWords(each)}`;
  return stepInWords(action, inWords(target), inWords(to));
}

function waysIn(kind: string, stored: unknown): Way[] {
  const value = READERS.get(kind)?.(stored);
  const way = (whole: unknown, screen: string, lines: string[]): Way => ({
    stored: JSON.stringify(whole),
    screen,
    lines,
  });
  if (!value) return [];
  if (kind === 'task')
    return (value as StoredTask).traces.map((trace) => way(trace, trace.start, stepsAsLastSeen(trace)));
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
  return history.flatMap(({ revision, writtenAt, reason, value }, index) => {
    if (!IS_A_HEAL.test(reason)) return [];
    const olds = history[index + 1] ? waysIn(kind, history[index + 1]?.value) : [];
    const fresh = waysIn(kind, value).find(({ stored }) => !olds.some((old) => old.stored === stored));
    const lines = fresh?.lines ?? [];
    const likeness = (old: Way): number => (old.screen === fresh?.screen ? 1000 : 0) + wordsShared(old.lines, lines);
    const earlier = olds.toSorted((a, b) => likeness(b) - likeness(a))[0]?.lines ?? [];
    const [before, after] = [without(earlier, lines), without(lines, earlier)];
    // A redrawn icon is called what it was.
    const isSameInWords = before.length + after.length === 0 && lines.length === 1;
    return {
      revision,
      writtenAt,
      reason,
      before: isSameInWords ? lines : before,
      after: isSameInWords ? lines : after,
    };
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
