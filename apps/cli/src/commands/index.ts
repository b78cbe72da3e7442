import type { Command } from 'commander';
import { AUTOMATE } from './automate.js';
import { MEMORY } from './memory.js';
import { SET_UP } from './set-up.js';
import { SHARE } from './share.js';
import { UNATTENDED } from './unattended.js';

/** By the heading under which `--help` lists them. */
export const COMMANDS: Record<string, Command[]> = {
  'Automate:': AUTOMATE,
  'Batches:': UNATTENDED,
  'Look after the memory:': MEMORY,
  'Share:': SHARE,
  'Set up:': SET_UP,
};
