import type { EntryDetails, MemoryEntry } from '@engram/core';
import type { EntryFlags } from '../commands/declare.js';
import { readMemory } from '../store.js';
import { counted, doubtInWords, paint, print, printable, printJson } from '../terminal.js';
import { entriesCalled } from './find.js';
import { type WayInWords, waysInWords } from './wording.js';

interface Shown extends MemoryEntry {
  /** Absent if what is stored is not valid. */
  ways?: WayInWords[];
  revisions: Omit<EntryDetails['history'][number], 'value'>[];
}

function shown({ value, history, ...entry }: EntryDetails): Shown {
  const revisions = history.map(({ value: _, ...revision }) => revision);
  return { ...entry, ways: waysInWords(entry.kind, value), revisions };
}

const timeOf = (date: Date): string => `${date.toISOString().slice(0, 16).replace('T', ' ')} UTC`;
const heading = (text: string): string => `\n${paint('cyan', printable(text.charAt(0).toUpperCase() + text.slice(1)))}`;

function linesOfWay({ about, variables = [], steps, doubts = [] }: WayInWords): string[] {
  const names = variables.map(({ name, secret, list }) => `${name}${secret ? ' (secret)' : list ? ' (list)' : ''}`);
  const lines = [
    ...steps.map((step, index) => `  ${index + 1}. ${step}`),
    ...(names.length > 0 ? [`  Variables: ${names.join(', ')}`] : []),
    ...doubts.map((doubt) => `  ${doubtInWords(doubt)}`),
  ];
  return [heading(about), ...lines.map(printable)];
}

function textOf({ instruction, kind, site, id, hits, lastHitAt, ways, revisions }: Shown): string {
  const used = lastHitAt ? `, used ${counted(hits, 'time')}, last at ${timeOf(lastHitAt)}` : '';
  const none = ways
    ? 'Its steps are kept for particular values, under other ids.'
    : 'What is stored is not valid, and is never run.';
  return [
    paint('bold', printable(instruction || kind)),
    printable(`${kind} ${id} on ${site}${used}`),
    ...(ways?.length ? ways.flatMap(linesOfWay) : [`\n${none}`]),
    heading('revisions'),
    ...revisions.map(
      ({ revision, writtenAt, reason }) => `  ${revision}  ${paint('dim', timeOf(writtenAt))}  ${printable(reason)}`,
    ),
  ].join('\n');
}

export async function show(name: string, flags: EntryFlags): Promise<void> {
  const entries = await readMemory(flags, async (memory) => {
    const found = await Promise.all((await entriesCalled(memory, name, flags)).map(({ id }) => memory.get(id)));
    return found.flatMap((entry) => (entry ? shown(entry) : []));
  });
  if (flags.json) printJson(entries);
  else print(entries.map(textOf).join('\n\n'));
}
