import { badOption, invalidArgument, type OptionKind } from '@engram/base';
import { oneOf, text } from '../config/kinds.js';

export interface MemoryFilter {
  /** Any URL on the site. */
  site?: string;
  kind?: 'act' | 'exists' | 'extract' | 'observe' | 'task' | 'popups';
  /** The instruction or the intent as it was given, with any values, or a task's name. */
  instruction?: string;
}

export const FILTER: Record<keyof MemoryFilter, OptionKind> = {
  site: text,
  kind: oneOf('act', 'exists', 'extract', 'observe', 'task', 'popups'),
  instruction: text,
};

/** For a filter of what to forget, where a variable that was never set would otherwise widen it. */
export function checkNarrows(filter: MemoryFilter): void {
  const given = Object.entries(filter).filter(([name]) => Object.hasOwn(FILTER, name));
  const remedy = 'Pass an id, { site }, { kind } or { instruction }. Only { all: true } forgets everything.';
  if (given.length === 0) throw invalidArgument('forget takes one id, or a filter', remedy);
  for (const [name, value] of given)
    if (value === undefined)
      throw badOption(name, 'is undefined', `Give it a value, or leave it out to forget every ${name}'s entries.`);
}
