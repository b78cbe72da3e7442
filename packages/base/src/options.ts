// Checks the options that a caller passes. No error repeats a value, since an API key is easily put in the wrong option.
import { distance } from 'fastest-levenshtein';
import { isRecord } from './data.js';
import { EngramConfigError, type ErrorCode } from './errors.js';

/** What one option accepts. */
export interface OptionKind {
  /** Completes "Set it to …". */
  wants: string;
  /** The same for a value that is given as text, where that differs. */
  written?: string;
  /** The environment variable that sets it. */
  variable?: string;
  accepts(value: unknown): boolean;
  /** Reads a value that is given as text. If it cannot, it returns something that `accepts` rejects. */
  parse?(text: string): unknown;
}

/** The known name that a misspelt one was probably meant to be. */
export function closestName(name: string, known: readonly string[]): string | undefined {
  const written = name.toLowerCase();
  const lettersOf = (word: string): string => [...word.toLowerCase()].sort().join('');
  const edits = (each: string): number => distance(each.toLowerCase(), written);
  const isTypo = (each: string): boolean =>
    edits(each) <= Math.min(2, name.length / 2) || lettersOf(each) === lettersOf(name);
  return (
    known.toSorted((a, b) => edits(a) - edits(b)).find(isTypo) ??
    known.find((each) => name.length > 4 && each.toLowerCase().includes(written))
  );
}

export function invalidOption(summary: string, remedy: string): EngramConfigError {
  return new EngramConfigError('invalid_option', summary, { remedy });
}

/** `name` is an option's, or in upper case an environment variable's. */
export function badOption(
  name: string,
  problem: string,
  remedy: string,
  code: ErrorCode = 'invalid_option',
): EngramConfigError {
  const subject = /^[A-Z_]+$/.test(name) ? `the environment variable ${name}` : `the option "${name}"`;
  return new EngramConfigError(code, `${subject} ${problem}`, { remedy, facts: { option: name } });
}

/** Throws for the first option that is unknown or not valid. */
export function checkOptions(options: unknown, kinds: Record<string, OptionKind>): void {
  if (!isRecord(options)) throw invalidOption('the options are not an object', 'Pass them as { name: value }.');
  for (const [name, value] of Object.entries(options)) {
    const kind = Object.hasOwn(kinds, name) ? kinds[name] : undefined;
    if (!kind) {
      const known = Object.keys(kinds);
      const near = closestName(name, known);
      throw badOption(name, 'is unknown', near ? `Did you mean "${near}"?` : `The options are ${known.join(', ')}.`);
    }
    if (value !== undefined && !kind.accepts(value)) throw badOption(name, 'is not valid', `Set it to ${kind.wants}.`);
  }
}
