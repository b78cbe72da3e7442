// Folds an outline in passes until it fits its budget. Every cut is announced, so none looks like the end of the page.
import { mentions, significantWords, words } from '@engram/protocol/text';
import { FOLD, flatten, isRecord, type Line, treeText } from './line.js';
import { fitting, notice, type Rendering, render } from './render.js';

export interface FoldOptions {
  maxChars: number;
  /** Records that share words with this text are kept. */
  focus?: string;
  /**
   * For a reader who copies data out. Texts are then cut only if folding long lists is not enough, and a list of more
   * records than this is folded even if it would fit.
   */
  mostRecords?: number;
}

export interface FoldedOutline extends Rendering {
  /** No line was left out, and no text was cut. */
  whole: boolean;
}

interface Pass {
  textLimit: number;
  /** Neighbours for which this gives the same noun form a run, which may be folded. */
  runOf(line: Line): string | undefined;
  /** How many lines of a run are kept: from its start, from its end, and for sharing words with the focus. */
  head: number;
  tail: number;
  relevant: number;
  /** A run of no more lines than this stays whole. */
  spares?: number;
}

const SHORT_LIST = 40;
const CUT_OFF = notice('the rest does not fit');

const records = (line: Line): string | undefined => (isRecord(line) ? line.role : undefined);
const prose = (line: Line): string | undefined =>
  records(line) ?? (/^(?:text|img|cell)$/.test(line.role) ? 'line' : undefined);

/** Gentlest first. */
const PASSES: readonly Pass[] = [
  { textLimit: 1000, runOf: () => undefined, head: 1, tail: 0, relevant: 0 },
  { textLimit: 300, runOf: records, head: 10, tail: 3, relevant: 20 },
  { textLimit: 120, runOf: prose, head: 3, tail: 2, relevant: 10 },
  { textLimit: 80, runOf: () => 'line', head: 30, tail: 10, relevant: 30 },
  { textLimit: 80, runOf: () => 'line', head: 8, tail: 4, relevant: 10 },
  { textLimit: 60, runOf: () => 'line', head: 2, tail: 1, relevant: 4 },
  { textLimit: 40, runOf: () => 'line', head: 0, tail: 1, relevant: 2 },
  { textLimit: 40, runOf: () => 'line', head: 0, tail: 0, relevant: 1 },
];

function longLists(spares: number): Pass {
  return { textLimit: Infinity, runOf: prose, head: 15, tail: 5, relevant: 10, spares };
}

/** The lines that share words with the focus, best first. A word is weighted by its inverse document frequency. */
function byRelevance(run: Line[], focus: string): Line[] {
  const wanted = new Set(significantWords(focus));
  const isWanted = (word: string): boolean => wanted.has(word) || (/[^\0-\u0dff]/.test(word) && mentions(focus, word));
  const shared = run.map((line) => [...new Set(words(treeText(line)).filter(isWanted))]);
  const counts = new Map<string, number>();
  for (const word of shared.flat()) counts.set(word, (counts.get(word) ?? 0) + 1);
  const weightOf = (word: string): number => Math.log(run.length / (counts.get(word) ?? 1));
  return shared
    .map((each, index) => ({ line: run[index] as Line, score: each.reduce((sum, word) => sum + weightOf(word), 0) }))
    .filter(({ score }) => score > 0.01)
    .sort((a, b) => b.score - a.score)
    .map(({ line }) => line);
}

type Run = [Line, ...Line[]];

/** Groups the neighbours that have the same noun. A line with none stands alone. */
function runsOf(lines: readonly Line[], nounOf: Pass['runOf']): Run[] {
  const runs: Run[] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && nounOf(line) !== undefined && nounOf(line) === nounOf(run[0])) run.push(line);
    else runs.push([line]);
  }
  return runs;
}

function foldRun(run: Run, { runOf, head, tail, relevant, spares }: Pass, focus: string): Line[] {
  if (run.length <= (spares ?? head + tail + (head > 0 ? 3 : 1))) return run;
  const noun = runOf(run[0]) ?? 'line';
  const ends = run.filter((_, index) => index < head || index >= run.length - tail);
  const kept = new Set([...ends, ...byRelevance(run, focus).slice(0, relevant)]);
  return runsOf(run, (line) => (kept.has(line) ? undefined : noun)).map(([first, ...rest]) => {
    if (kept.has(first)) return first;
    const from = first.at === undefined ? '' : ` (from=${first.at})`;
    const name = `${rest.length + 1} ${noun}${rest.length > 0 ? 's' : ''} not shown${from}`;
    return { role: FOLD, name, bullet: first.bullet, omits: noun };
  });
}

function apply(lines: readonly Line[], pass: Pass, focus: string): Line[] {
  return runsOf(lines, pass.runOf)
    .flatMap((run) => foldRun(run, pass, focus))
    .map((line) => (line.children ? { ...line, children: apply(line.children, pass, focus) } : line));
}

export function fold(lines: readonly Line[], { maxChars, focus = '', mostRecords }: FoldOptions): FoldedOutline {
  const passes = mostRecords === undefined ? PASSES : [longLists(mostRecords), longLists(SHORT_LIST), ...PASSES];
  for (let index = 0; ; index++) {
    const pass = passes[index] as Pass;
    const { text, shown } = render(flatten(apply(lines, pass, focus)), pass.textLimit);
    if (text.length <= maxChars)
      return { text, shown, whole: pass.textLimit === Infinity && !shown.some(({ line }) => line.role === FOLD) };
    if (index < passes.length - 1) continue;
    const room = maxChars - render([CUT_OFF], Infinity).text.length;
    return { ...render([...fitting(shown, pass.textLimit, room), CUT_OFF], pass.textLimit), whole: false };
  }
}
