import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { TASK_KINDS } from './app.js';
import type { ScoreOptions } from './score/app.js';
import { PARTS, type Selection } from './selection.js';

export interface Flags extends ScoreOptions {
  check: boolean;
  reinstall: boolean;
  apps?: string[];
  selection: Selection;
  json?: string;
}

export function parseFlags(args: string[]): Flags {
  const { values } = parseArgs({
    args,
    options: {
      check: { type: 'boolean', default: false },
      reinstall: { type: 'boolean', default: false },
      app: { type: 'string' },
      task: { type: 'string' },
      kind: { type: 'string' },
      only: { type: 'string' },
      version: { type: 'string' },
      via: { type: 'string', default: 'library' },
      'timeout-factor': { type: 'string', default: '1' },
      'wrong-turn': { type: 'boolean', default: false },
      json: { type: 'string' },
    },
  });
  const timeoutFactor = Number(values['timeout-factor']);
  if (!Number.isInteger(timeoutFactor) || timeoutFactor < 1)
    throw new Error('--timeout-factor takes 1, 2, 3 and so on.');
  return {
    check: values.check,
    reinstall: values.reinstall,
    apps: values.app?.split(','),
    selection: {
      text: values.task,
      kinds: values.kind?.split(',').map((kind) => oneOf('kind', TASK_KINDS, kind)),
      parts: values.only?.split(',').map((part) => oneOf('only', PARTS, part)),
    },
    version: values.version,
    via: oneOf('via', ['library', 'cli'], values.via),
    timeoutFactor,
    wrongTurn: values['wrong-turn'],
    // npm runs its scripts in the root, and says here where it was called.
    json: values.json && resolve(process.env.INIT_CWD ?? '', values.json),
  };
}

function oneOf<const T extends string>(flag: string, choices: readonly T[], text: string): T {
  const choice = choices.find((choice) => choice === text.trim());
  if (!choice) throw new Error(`--${flag} does not take "${text}". Choose from ${choices.join(', ')}.`);
  return choice;
}
