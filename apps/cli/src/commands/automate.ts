import { type Command, Option } from 'commander';
import { browserOptions, declare, jobOptions, jsonOption, libraryOption, siteOption, wholeUrl } from './declare.js';
import { batchOptions, signInOptions } from './unattended.js';

/** For `record` and `replay`. */
function outcomeOptions(): Option[] {
  return [
    new Option('--expect-text <words>', 'fail, and remember nothing, unless the page ends up showing this'),
    new Option('--expect-url <part>', 'the same for the address, with * for anything'),
    new Option('--extract <intent>', 'read this from the last page, now and at every replay'),
    new Option('--schema <file>', 'the JSON Schema of what --extract reads'),
    new Option('--as <name>', 'its name in the data (default: answer)'),
  ].map((option) => option.helpGroup('Outcome:'));
}

function rehearseOption(): Option {
  return new Option('--rehearse', 'go as far as the first write on the site, show it, and send nothing');
}

function approveOption(): Option {
  return new Option('--approve', 'show each write on the terminal, and send it only after a yes');
}

const demo = declare('demo', {
  summary: 'watch it learn, repeat, heal and refuse, on a small local app',
  details: 'It needs no key and no network, and keeps nothing.',
  examples: ['engram demo', 'engram demo --headed'],
  options: [jsonOption(), browserOptions(), libraryOption()],
}).action(async (flags) => (await import('../demo/demo.js')).runDemo(flags));

const run = declare('run', {
  summary: 'carry out a flow: a file of plain instructions',
  details: `It prints { source, data, downloads, writes } as JSON.

  name: Pay an invoice
  url: https://shop.example/invoices
  steps:
    - act: click Pay in the '{{customer}}' row
    - expect: Paid
    - goto: /account
    - extract: the balance
      schema: { type: number }
      as: balance`,
  examples: [
    'engram run pay.yaml --var customer=Ada',
    'engram run login.yaml --var user=ada --secret PASSWORD --headed',
    'engram run pay.yaml --var customer=Ada --dry-run',
    'engram run pay.yaml --each invoices.csv --key customer',
  ],
  options: [
    new Option('--url <address>', "start here, and not at the flow's url").argParser(wholeUrl),
    new Option('--dry-run', 'only check the file and its variables'),
    rehearseOption().conflicts('dryRun'),
    jobOptions(),
    signInOptions(),
    batchOptions(),
  ],
})
  .argument('<flow>', 'a YAML or JSON file')
  .action(async (path, flags) => (await import('../flow/command.js')).runFlow(path, flags));

const record = declare('record', {
  summary: 'remember what a program, or a person, does in the browser',
  details:
    'The program finds the browser in ENGRAM_CDP_URL, and the variables, as JSON, in ENGRAM_VARS. With no program, a window opens for you.',
  examples: [
    'engram record refund --url https://shop.example --var order=1042 --expect-text Refunded -- python3 agent.py',
    "engram record stock --url https://shop.example --extract 'all products' --schema products.json -- node agent.mjs",
    "engram record 'log in' --url https://shop.example --var user=ada --secret PASSWORD",
  ],
  options: [
    new Option('--url <address>', 'where the task starts').makeOptionMandatory(),
    approveOption(),
    jobOptions(),
    outcomeOptions(),
    signInOptions(),
  ],
})
  .usage('<task> --url <address> [options] [-- command...]')
  .argument('<task>', 'the name to remember it by')
  .argument('[command...]', 'the program and its arguments, after --')
  .action(async (task, command, flags) => (await import('../task/record.js')).record(task, command, flags));

const replay = declare('replay', {
  summary: 'do a remembered task again, with new values',
  details: 'A program after -- is run, and recorded, only if memory cannot do the task.',
  examples: [
    'engram replay refund --var order=1043',
    'engram replay refund --var order=1043 --dry-run',
    'engram replay refund --var order=1043 --rehearse',
    'engram replay refund --each refunds.csv --key order --out results.csv',
    "engram replay refund --each refunds.csv --sign-in 'log in' --var user=ada --secret PASSWORD",
    'engram replay refund --url https://shop.example --var order=1043 -- python3 agent.py',
  ],
  options: [
    new Option('--url <address>', 'start here, and not at the recorded address'),
    new Option('--dry-run', 'only list the steps'),
    rehearseOption().conflicts(['dryRun', 'approve', 'resume']),
    approveOption().conflicts('dryRun'),
    new Option('--resume', 'fall back on the program even after the site has been changed, passing ENGRAM_DONE'),
    siteOption().conflicts('url'),
    jobOptions(),
    outcomeOptions(),
    signInOptions(),
    batchOptions(),
  ],
})
  .usage('<task> [options] [-- command...]')
  .argument('<task>', 'its name')
  .argument('[command...]', 'the program to fall back on, after --')
  .action(async (task, command, flags) => (await import('../task/replay.js')).replay(task, command, flags));

export const AUTOMATE: Command[] = [demo, run, record, replay];
