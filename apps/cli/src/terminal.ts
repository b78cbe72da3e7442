// Printing. Results go to stdout, and all else to stderr.
import type { OpenDoubt } from '@engram/core';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;

export type AnsiStyle = keyof typeof CODES;

export const SOURCE_STYLES = {
  memory: 'green',
  skipped: 'dim',
  healed: 'cyan',
  rules: 'yellow',
  model: 'yellow',
  agent: 'yellow',
} as const satisfies Record<string, AnsiStyle>;

/** Plain text when the stream is no terminal, or `NO_COLOR` is set. */
export function paint(style: AnsiStyle, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return stream.isTTY && stream.hasColors() ? `\u001b[${CODES[style]}m${text}\u001b[0m` : text;
}

/** Text from a page or a file, without the characters that a terminal would obey. Line breaks stay. */
export function printable(text: string): string {
  return text.replace(/(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined));
}

/** Numbered from 1, for a dry run. */
export function printSteps(steps: { description: string }[]): void {
  print(steps.map(({ description }, index) => `${index + 1}. ${printable(description)}`).join('\n'));
}

export function doubtInWords({ step, why }: OpenDoubt): string {
  return `A doubt${step > 0 ? ` at step ${step}` : ''}: ${why}.`;
}

let hasStatusLine = false;

/** On a terminal: a line that the next one, or the next note, takes the place of. */
export function showStatus(line: string): void {
  process.stderr.write(`\u001b[K${line}\r`);
  hasStatusLine = line !== '';
}

/** Progress, or a remark beside the result. */
export function note(text: string, style?: AnsiStyle): void {
  if (hasStatusLine) showStatus('');
  process.stderr.write(`${style ? paint(style, printable(text), process.stderr) : printable(text)}\n`);
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

/** Such as `340 ms`, `4.2 s` or `3.5 min`. */
export function duration(ms: number): string {
  const [unit, size] =
    Object.entries({ h: 3_600_000, min: 60_000, s: 1000 }).find(([, each]) => Math.abs(ms) >= each) ?? [];
  return size ? `${(ms / size).toFixed(1)} ${unit}` : `${Math.round(ms)} ms`;
}

/** In aligned columns under their headings. When stdout is no terminal, only the rows, with tabs between the cells. */
export function printTable(headings: string[], rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map((cell) => printable(String(cell)).replaceAll('\n', ' ')));
  if (!process.stdout.isTTY) {
    for (const row of cells) print(row.join('\t'));
    return;
  }
  const widths = headings.map((heading, at) =>
    cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), heading.length),
  );
  const isNumeric = (at: number): boolean => /^-?[\d,.]+(?: \w+)?$/.test(cells[0]?.[at] ?? '') && headings[at] !== 'ID';
  const line = (row: string[]): string =>
    row
      .map((cell, at) => cell[isNumeric(at) ? 'padStart' : 'padEnd'](widths[at] ?? 0))
      .join('  ')
      .trimEnd();
  print(paint('dim', line(headings)));
  for (const row of cells) print(line(row));
}
