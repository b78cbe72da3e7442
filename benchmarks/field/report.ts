import { type AppResult, sumTotals, type Totals } from './results.js';
import type { Entry } from './score/app.js';
import type { Verdict } from './score/verdict.js';

const MAX_CAUSES = 6;
const MAX_CAUSE_LENGTH = 400;

type Column = [heading: string, cell: (totals: Totals) => string | number];

const count = (heading: string, verdict: Verdict): Column => [heading, ({ verdicts }) => verdicts[verdict] ?? 0];
const total = (heading: string): Column => [
  heading,
  ({ verdicts }) => Object.values(verdicts).reduce((a, b) => a + b, 0),
];
const [RIGHT, REFUSED, WRONG] = [count('Right', 'right'), count('Refused', 'refused'), count('Wrong', 'wrong')];
const DAMAGED: Column = ['Failed and changed data', ({ damaged }) => damaged];
const TASK_FAILURES = [
  REFUSED,
  count('Not saved', 'not saved'),
  WRONG,
  count('Script failed', 'script failed'),
  DAMAGED,
];

const COLUMNS: Record<Entry['section'], Column[]> = {
  tasks: [
    total('Tasks'),
    count('Right from one', 'right'),
    count('Right after two', 'right after two'),
    ...TASK_FAILURES,
    ['Refused with a write stopped', ({ checked }) => checked.write],
    ['Refused though done', ({ checked }) => checked.outcome],
    ['Time against plain', ({ timeRatios }) => (timeRatios.length > 0 ? `${median(timeRatios).toFixed(2)}×` : '')],
  ],
  upgrades: [total('Tasks across versions'), RIGHT, ...TASK_FAILURES],
  commands: [total('Commands'), RIGHT, REFUSED, WRONG, DAMAGED],
  extractions: [total('Extractions'), RIGHT, REFUSED, WRONG],
};

/** In Markdown. */
export function report(results: AppResult[]): string {
  const heldOut = results.filter((result) => result.heldOut);
  const others = results.filter((result) => !result.heldOut);
  const errors = results.flatMap(({ name, error }) => (error ? `- ${name}: ${oneLine(error)}` : []));
  return [
    ...part('Held-out apps', tables(heldOut)),
    ...part('Other apps', tables(others)),
    ...others.flatMap(({ name, entries }) => part(`${name}: causes`, causes(entries))),
    ...part('Apps that did not finish', errors.length > 0 ? [errors.join('\n')] : []),
  ].join('\n\n');
}

function part(heading: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`## ${heading}`, ...blocks] : [];
}

function tables(results: AppResult[]): string[] {
  return (Object.entries(COLUMNS) as [Entry['section'], Column[]][]).flatMap(([section, columns]) => {
    const rows = results.flatMap(({ name, totals }) => (totals[section] ? { name, totals: totals[section] } : []));
    if (rows.length === 0) return [];
    if (rows.length > 1) rows.push({ name: '**All**', totals: sumTotals(rows.map(({ totals }) => totals)) });
    return [
      ['App', ...columns.map(([heading]) => heading)],
      ['---', ...columns.map(() => '---:')],
      ...rows.map(({ name, totals }) => [name, ...columns.map(([, cell]) => cell(totals))]),
    ]
      .map((cells) => `| ${cells.join(' | ')} |`)
      .join('\n');
  });
}

function causes(entries: Entry[]): string[] {
  const lines = entries
    .filter(({ verdict }) => verdict !== 'right')
    .flatMap(({ section, title, verdict, damaged, causes }) => [
      `- ${title} (${section}): **${verdict}**${damaged ? ', and changed data' : ''}`,
      ...causes.slice(0, MAX_CAUSES).map((cause) => `  - ${oneLine(cause)}`),
      ...(causes.length > MAX_CAUSES ? [`  - and ${causes.length - MAX_CAUSES} more`] : []),
    ]);
  return lines.length > 0 ? [lines.join('\n')] : [];
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').slice(0, MAX_CAUSE_LENGTH);
}

function median(sorted: number[]): number {
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}
