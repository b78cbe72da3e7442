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

/** Each line's score for the words that it shares with the focus, weighted by inverse document frequency. */
function relevance(run: Line[], focus: string): number[] {
  const wanted = new Set(significantWords(focus));
  const shared = run.map(
    (line) =>
      new Set(
        words(treeText(line)).filter(
          (word) => wanted.has(word) || (/[^\0-\u0dff]/.test(word) && mentions(focus, word)),
        ),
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
    if (skipped > 0) kept.push({ role: FOLD, name, bullet, omits: noun });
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
