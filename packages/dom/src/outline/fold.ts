// Shrinks an outline in passes until it fits. Every cut is announced, and none is simply the end of the page.
import { mentions, significantWords, words } from '@engram/protocol/text';
import { FOLD, type Line, render } from './render.js';

export const RECORDS = new Set(['row', 'listitem', 'group', 'article', 'option', 'treeitem']);
const PROSE = new Set(['text', 'img', 'cell']);

interface Pass {
  textLimit: number;
  /** Which lines may be folded with their neighbours: those that give the same name. */
  runOf(line: Line): string | undefined;
  head: number;
  tail: number;
  relevant: number;
  /** A run of no more than this stays whole. */
  spares?: number;
}

const records = (line: Line): string | undefined => (RECORDS.has(line.role) ? line.role : undefined);
const prose = (line: Line): string | undefined => records(line) ?? (PROSE.has(line.role) ? 'line' : undefined);

/** Gentlest first. */
const PASSES: readonly Pass[] = [
  { textLimit: 300, runOf: records, head: 10, tail: 3, relevant: 20 },
  { textLimit: 120, runOf: prose, head: 3, tail: 2, relevant: 10 },
  { textLimit: 80, runOf: () => 'line', head: 30, tail: 10, relevant: 30 },
  { textLimit: 80, runOf: () => 'line', head: 8, tail: 4, relevant: 10 },
  { textLimit: 60, runOf: () => 'line', head: 2, tail: 1, relevant: 4 },
  { textLimit: 40, runOf: () => 'line', head: 0, tail: 1, relevant: 2 },
  { textLimit: 40, runOf: () => 'line', head: 0, tail: 0, relevant: 1 },
];

export function textOf(line: Line): string {
  return [line.name, ...Object.values(line.details ?? {}), ...(line.children ?? []).map(textOf)].join(' ');
}

/** A word counts for more the fewer of the lines have it, and for nothing if all do. */
function relevance(run: Line[], focus: string): number[] {
  const wanted = new Set(significantWords(focus));
  const shared = run.map(
    (line) =>
      new Set(
        words(textOf(line)).filter((word) => wanted.has(word) || (/[^\0-\u0dff]/.test(word) && mentions(focus, word))),
      ),
  );
  const counts = new Map<string, number>();
  for (const word of shared.flatMap((each) => [...each])) counts.set(word, (counts.get(word) ?? 0) + 1);
  return shared.map((each) => [...each].reduce((sum, word) => sum + Math.log(run.length / (counts.get(word) ?? 1)), 0));
}

function foldRun(run: Line[], noun: string, pass: Pass, focus: string): Line[] {
  if (run.length <= (pass.spares ?? pass.head + pass.tail + (pass.head > 0 ? 3 : 1))) return run;
  const scored = relevance(run, focus).map((score, index) => ({ score, index }));
  const relevant = new Set(
    scored
      .filter(({ score }) => score > 0.01)
      .sort((a, b) => b.score - a.score)
      .slice(0, pass.relevant)
      .map(({ index }) => index),
  );
  const kept: Line[] = [];
  let skipped = 0;
  const announce = (next: number): void => {
    const { at, bullet } = run[next - skipped] ?? {};
    const name = `${skipped} ${noun}${skipped === 1 ? '' : 's'} not shown${at === undefined ? '' : ` (from=${at})`}`;
    if (skipped > 0) kept.push({ role: FOLD, name, bullet });
    skipped = 0;
  };
  run.forEach((line, index) => {
    if (index >= pass.head && index < run.length - pass.tail && !relevant.has(index)) skipped++;
    else {
      announce(index);
      kept.push(line);
    }
  });
  announce(run.length);
  return kept;
}

function apply(lines: readonly Line[], pass: Pass, focus: string): Line[] {
  const runs: Line[][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run?.[0] && pass.runOf(line) !== undefined && pass.runOf(line) === pass.runOf(run[0])) run.push(line);
    else runs.push([line]);
  }
  return runs
    .flatMap((run) => foldRun(run, pass.runOf(run[0] as Line) ?? 'line', pass, focus))
    .map((line) => (line.children ? { ...line, children: apply(line.children, pass, focus) } : line));
}

/** Folds only the runs that are longer than `spares`. */
export function foldLong(lines: readonly Line[], spares: number, focus: string): Line[] {
  return apply(lines, { textLimit: Infinity, runOf: prose, head: 15, tail: 5, relevant: 10, spares }, focus);
}

/** The outline within `limit` characters, keeping the records that share words with `focus`. */
export function fold(lines: readonly Line[], limit: number, focus: string): { lines: readonly Line[]; text: string } {
  let best = { lines, text: render(lines, 1000) };
  for (const pass of PASSES) {
    if (best.text.length <= limit) break;
    const folded = apply(lines, pass, focus);
    best = { lines: folded, text: render(folded, pass.textLimit) };
  }
  if (best.text.length <= limit) return best;
  const notice = `\n- ${FOLD} the rest does not fit`;
  return {
    ...best,
    text: best.text.slice(0, Math.max(0, best.text.lastIndexOf('\n', limit - notice.length))) + notice,
  };
}
