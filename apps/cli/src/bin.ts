#!/usr/bin/env node
import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { paint } from './terminal.js';

const program = new Command('engram')
  .description('A memory for browser automation.')
  .version(manifest.version)
  .showHelpAfterError();

program
  .command('demo')
  .description('learn a job on a small local app, repeat it, survive a redesign, and refuse a missing row')
  .option('--headed', 'show the browser')
  // Loaded here, so that --help needs no browser and no store.
  .action(async (options: { headed?: boolean }) => (await import('./demo/demo.js')).runDemo(options));

// Exiting, unlike being killed by the signal, lets the browser and the temporary files be cleared away.
process.once('SIGINT', () => process.exit(130));
process.once('SIGTERM', () => process.exit(143));

try {
  await program.parseAsync();
} catch (error) {
  console.error(paint('red', String(error), process.stderr));
  process.exitCode = 1;
}
