import { type Command, Option } from 'commander';
import { declare, jsonOption, repeatable, siteOption, storeOptions, wholeNumber } from './declare.js';

/** For the commands that choose among the memory's entries. */
function entryOptions(): Option[] {
  const kinds = ['task', 'act', 'extract', 'exists', 'observe', 'popups'];
  return [siteOption(), new Option('--kind <kind>', 'only this kind').choices(kinds), jsonOption(), ...storeOptions()];
}

const ls = declare('ls', {
  summary: 'list what is remembered',
  examples: [
    'engram ls',
    'engram ls --kind task --site https://shop.example',
    'engram ls --store .engram/memory/ --json',
  ],
  options: [entryOptions()],
}).action(async (flags) => (await import('../memory/list.js')).list(flags));

const show = declare('show', {
  summary: 'show the steps of an entry, and its revisions',
  examples: [
    'engram show refund',
    'engram show "click Pay in the {{customer}} row"',
    'engram show 3fa94c01d2b7 --json',
  ],
  options: [entryOptions()],
})
  .argument('<entry>', "a task's name, an instruction, or an id from ls")
  .action(async (entry, flags) => (await import('../memory/show.js')).show(entry, flags));

const settle = declare('settle', {
  summary: "answer a task's doubts by hand, with no agent",
  details: 'In a terminal it asks about each doubt. Otherwise it lists them, with their answers.',
  examples: ['engram settle refund', 'engram settle refund --answer 1=2 --answer 2=1', 'engram settle refund --json'],
  options: [
    repeatable('--answer <doubt=answer>', 'the numbers of a doubt and of its answer; give it once for each'),
    siteOption(),
    jsonOption(),
    storeOptions(),
  ],
})
  .argument('<task>', "a task's name, or its id from ls")
  .action(async (task, flags) => (await import('../memory/settle.js')).settle(task, flags));

const stats = declare('stats', {
  summary: 'count the hits and heals, and the tokens and time saved',
  examples: ['engram stats', 'engram stats --site https://shop.example --json'],
  options: [siteOption(), jsonOption(), storeOptions()],
}).action(async (flags) => (await import('../memory/stats.js')).stats(flags));

const forget = declare('forget', {
  summary: 'remove an entry, with its revisions',
  examples: ['engram forget refund', 'engram forget --all --site https://shop.example --dry-run'],
  options: [
    new Option('--all', 'every entry that fits, and not only one'),
    new Option('--dry-run', 'only list what would go'),
    entryOptions(),
  ],
})
  .argument('[entry]', "a task's name, an instruction, or an id from ls")
  .action(async (entry, flags) => (await import('../memory/upkeep.js')).forget(entry, flags));

const rollback = declare('rollback', {
  summary: 'bring back an earlier revision of an entry',
  details: 'It becomes a new revision, so this can be undone.',
  examples: ['engram rollback refund', 'engram rollback refund --to 1'],
  options: [
    new Option('--to <revision>', 'its number in show (default: the one before the newest)').argParser(wholeNumber(1)),
    entryOptions(),
  ],
})
  .argument('<entry>', "a task's name, an instruction, or an id from ls")
  .action(async (entry, flags) => (await import('../memory/upkeep.js')).rollback(entry, flags));

const prune = declare('prune', {
  summary: 'remove what has not been used lately',
  examples: ['engram prune --dry-run', 'engram prune --days 30 --site https://shop.example'],
  options: [
    new Option('--days <count>', 'neither used nor written for this long').argParser(wholeNumber(0)).default(90),
    new Option('--force', 'go by the time of writing alone, in a store that counts no uses'),
    new Option('--dry-run', 'only list what would go'),
    entryOptions(),
  ],
}).action(async (flags) => (await import('../memory/upkeep.js')).prune(flags));

export const MEMORY: Command[] = [ls, show, settle, stats, forget, rollback, prune];
