#!/usr/bin/env node
import { maskUrlPasswords } from '@engram/base';
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { COMMANDS } from './commands/index.js';
import { badInput, EXIT, printFailureAsJson, reportFailure } from './failure.js';
import { takeSignals } from './signals.js';

const program = new Command('engram')
  .description('A memory for browser automation.')
  .version(manifest.version)
  .helpCommand(false)
  .configureHelp({ subcommandTerm: (command) => command.name() })
  .enablePositionalOptions()
  .addHelpText('after', '\nStart with `engram demo`. Each command has its own --help, with examples.');

function refuseByThrowing(command: Command, path: string): void {
  command.configureOutput({ outputError: (text, write) => write(maskUrlPasswords(text)) });
  command.exitOverride().showHelpAfterError(`Run \`${path} --help\` for examples.`);
  for (const each of command.commands) refuseByThrowing(each, `${path} ${each.name()}`);
}

for (const [heading, commands] of Object.entries(COMMANDS))
  for (const command of commands) program.addCommand(command.helpGroup(heading));
refuseByThrowing(program, 'engram');

takeSignals();
// A reader such as `head` may leave before all is printed.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

const args = process.argv.slice(2);
// It is read here, and not from the parsed flags, since parsing may be what fails.
const json = (args.includes('--') ? args.slice(0, args.indexOf('--')) : args).includes('--json');

try {
  await program.parseAsync(args.length > 0 ? args : ['--help'], { from: 'user' });
} catch (error) {
  if (!(error instanceof CommanderError)) process.exitCode = reportFailure(error, json);
  else if (error.exitCode !== 0) {
    if (json) printFailureAsJson(badInput(maskUrlPasswords(error.message).replace(/^error: /, ''), 'See --help.'));
    process.exitCode = EXIT.badInput;
  }
}
