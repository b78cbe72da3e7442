// How a command fails: what is printed, and the exit code.
import { EngramConfigError, EngramError, type ErrorCode } from '@engram/base';
import { noteWrites } from './job/writes.js';
import { interruptionCode } from './signals.js';
import { note, paint, printable, printJson } from './terminal.js';

/** `docs/cli.md` promises these. */
export const EXIT = { failed: 1, badInput: 2, notRemembered: 3, partlyDone: 4, notSetUp: 5, notSaved: 6 } as const;

const CODES: [number, ErrorCode[]][] = [
  [EXIT.badInput, ['invalid_option', 'invalid_argument', 'missing_variable', 'file_not_found']],
  [EXIT.notRemembered, ['not_remembered']],
  [EXIT.notSetUp, ['browser_not_found', 'launch_failed', 'profile_in_use', 'connect_failed', 'model_auth']],
  [EXIT.notSetUp, ['store_corrupt', 'store_too_new', 'store_unavailable']],
];

/** A mistake in the command line or in a file that it names. */
export function badInput(summary: string, remedy: string, seen?: string[]): EngramConfigError {
  return new EngramConfigError('invalid_argument', summary, { remedy, seen });
}

export function unreadable(path: string, error: unknown): EngramConfigError {
  const { code } = error as NodeJS.ErrnoException;
  const problem = code === 'ENOENT' ? 'does not exist' : code === 'EISDIR' ? 'is a folder' : `cannot be read (${code})`;
  return new EngramConfigError('file_not_found', `${path} ${problem}`, {
    remedy: 'A relative path starts from the working folder.',
    facts: { path },
  });
}

function exitCodeOf({ code, wrote = 'no' }: EngramError): number {
  // Whatever the cause, a script must know that trying again could do something twice.
  if (wrote !== 'no' || code === 'unfinished') return EXIT.partlyDone;
  return CODES.find(([, codes]) => codes.includes(code))?.[0] ?? EXIT.failed;
}

/** The library's remedies speak of its own calls and options. */
const TERMS: [RegExp, string][] = [
  [/\btimeoutMs\b/g, '--timeout'],
  [/\bcachePath\b/g, '--store'],
  [/\bmaxFailures\b/g, '--max-failures'],
  [/\bWith signIn\b/g, 'With --sign-in'],
  [/\bmemory\.ledger\.mark\b/g, '`engram ledger`'],
  [/\banother id\b/g, 'another --id'],
  [/\bmode: '(\w+)'/g, 'ENGRAM_MODE=$1'],
  [/\bset the option (\w+): (\w+)/g, 'pass --option $1=$2'],
  [/\bhttpCredentials\b/g, 'ENGRAM_HTTP_CREDENTIALS'],
  [/\bthe model option\b/g, 'ENGRAM_LLM_MODEL'],
  [/\bpage\.outline\(\)/g, 'the page'],
  [/\bpass checkWrites: false/g, 'put an `expect` straight after the step'],
  [/\bpass site\b/g, 'pass --site'],
  [/\banother expect\b/g, 'another --expect-text or --expect-url'],
  [/\bquote it in expect\b/g, 'quote it in --expect-text'],
  [/\bsay so with expect\b/g, 'say so with --expect-text or --expect-url'],
  [/If it is meant to be gone, catch this code; if/g, 'If'],
  [/showVcr in .* with page\.task\./g, 'Record the task with `engram record`.'],
  [
    /Run headless, or under xvfb-run\./g,
    'Run it on a desktop, or without --headed. To record a program, give it after --.',
  ],
];

export function inTermsOfOptions(words: string): string {
  return TERMS.reduce((text, [term, ours]) => text.replace(term, ours), words);
}

export function inTermsOfCommand(thrown: unknown): EngramError {
  if (thrown instanceof EngramError) return thrown.amend({ remedy: inTermsOfOptions(thrown.remedy) });
  return new EngramError('internal', String(thrown), {
    remedy: 'This was not foreseen. Set ENGRAM_LOG_LEVEL=debug to see where it came from, and please report it.',
    cause: thrown,
  });
}

export function printFailureAsJson({ code, message, remedy, facts, done, wrote, writes }: EngramError): void {
  printJson({ error: { code, message, remedy, facts, done, wrote, writes } });
}

/** Says what went wrong, with no stack, and gives the exit code. */
export function reportFailure(thrown: unknown, json: boolean): number {
  const error = inTermsOfCommand(thrown);
  const label = paint('red', `error [${error.code}]:`, process.stderr);
  process.stderr.write(`${label} ${printable(error.message)}\n`);
  if (error.writes?.length) note('Writes:');
  noteWrites(error.writes ?? []);
  if (process.env.ENGRAM_LOG_LEVEL === 'debug' && thrown !== error) console.error(thrown);
  if (json) printFailureAsJson(error);
  return interruptionCode() ?? exitCodeOf(error);
}
