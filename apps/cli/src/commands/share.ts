import { type Command, Option } from 'commander';
import { declare, jsonOption, repeatable, siteOption, storeOptions, wholeNumber, wholeUrl } from './declare.js';

const exportCommand = declare('export', {
  summary: 'write a task to stdout, for another store or another tool',
  details: 'A step that the format cannot hold is named on stderr. If the file stops there, the exit code is 1.',
  examples: [
    'engram export "log in" > log-in.json',
    'engram export "log in" --format playwright > log-in.mjs',
    'engram export "move a customer" --format recorder --var customer=Ada > flow.json',
  ],
  options: [
    new Option('--format <format>', 'what to write').choices(['json', 'vcr', 'playwright', 'recorder']).default('json'),
    repeatable('--var <name=value>', 'a value to write into a script or a flow'),
    new Option('--url <address>', 'where a script or a flow starts (default: as recorded)').argParser(wholeUrl),
    siteOption(),
    jsonOption(),
    storeOptions(),
  ],
})
  .argument('<task>', 'its name')
  .action(async (task: string, flags) => (await import('../exchange/export.js')).runExport(task, flags));

const importCommand = declare('import', {
  summary: 'take in an export, a .vcr file or a Chrome DevTools Recorder flow',
  details: 'An imported task runs its steps on its site, so import only files that you trust.',
  examples: [
    'engram import log-in.json',
    'engram import recording.json --name "order coffee" --var drink=Mocha',
    'engram export "log in" | engram import - --store redis://cache:6379',
  ],
  options: [
    [
      new Option('--name <task>', "the task's name (default: the flow's title)"),
      repeatable('--var <name=value>', 'a value in the flow that later runs may change'),
      repeatable('--secret <NAME>', 'an environment variable whose value the flow types, and must not be stored'),
      new Option('--skip <steps>', 'steps to leave out, such as 4,7').argParser((given, all: number[] = []) => [
        ...all,
        ...given.split(',').map((each) => wholeNumber(1)(each.trim())),
      ]),
      new Option('--trust-positions', 'the page is as it was when recorded, so a position may tell look-alikes apart'),
    ].map((option) => option.helpGroup('For a Recorder flow:')),
    jsonOption(),
    storeOptions(),
  ],
})
  .argument('<file>', 'its path, or - for stdin')
  .action(async (file: string, flags) => (await import('../exchange/import.js')).runImport(file, flags));

const report = declare('report', {
  summary: 'write one HTML page of the savings, the heals and what each site has',
  examples: ['engram report', 'engram report --site https://crm.example --out crm.html'],
  options: [
    new Option('-o, --out <file>', 'where to write it, or - for stdout').default('engram-report.html'),
    siteOption(),
    jsonOption(),
    storeOptions(),
  ],
}).action(async (flags) => (await import('../report/report.js')).runReport(flags));

export const SHARE: Command[] = [exportCommand, importCommand, report];
