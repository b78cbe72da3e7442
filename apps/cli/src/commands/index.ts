import type { Command } from 'commander';
import { AUTOMATE } from './automate.js';
import { MEMORY } from './memory.js';
import { SET_UP } from './set-up.js';
import { SHARE } from './share.js';

/** By the heading under which `--help` lists them. */
export const COMMANDS: Record<string, Command[]> = {
  'Automate:': AUTOMATE,
  'Look after the memory:': MEMORY,
  'Share:': SHARE,
  'Set up:': SET_UP,
};
