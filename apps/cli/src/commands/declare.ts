// What the commands' declarations share. So that `--help` is quick, this folder loads the library only inside an action.
import type { MemoryFilter } from '@engram/core';
import { Command, InvalidArgumentError, Option } from 'commander';

export interface JsonFlag {
  json?: true;
}

export interface OptionFlag {
  /** The library's options, each as `name=value`. */
  option?: string[];
}

export interface StoreFlags extends OptionFlag {
  store?: string;
  scope?: string;
}

export interface BrowserFlags extends OptionFlag {
  headed?: true;
  cdpUrl?: string;
}

export interface VariableFlags {
  var?: string[];
  secret?: string[];
  totp?: string[];
  ask?: string[];
}

export interface JobFlags extends VariableFlags, BrowserFlags, StoreFlags, JsonFlag {
  url?: string;
  timeout?: number;
  screenshots?: string;
  signIn?: string;
  signInUrl?: string;
  pause?: true;
  idempotencyKey?: string;
  rehearse?: true;
  dryRun?: true;
}

export interface BatchFlags {
  each?: string;
  key?: string[];
  id?: string;
  concurrency?: number;
  rate?: number;
  maxFailures?: number;
  out?: string;
  lookUp?: string;
  queue?: true;
}

export interface TaskFlags extends JobFlags {
  approve?: true;
  resume?: true;
  site?: string;
  expectText?: string;
  expectUrl?: string;
  extract?: string;
  schema?: string;
  as?: string;
}

export interface EntryFlags extends StoreFlags, JsonFlag {
  site?: string;
  kind?: MemoryFilter['kind'];
}

interface About {
  /** One line, for the list of commands. */
  summary: string;
  details?: string;
  examples: string[];
  options?: (Option | Option[])[];
}

export function declare(name: string, { summary, details, examples, options = [] }: About): Command {
  const sentence = `${summary[0]?.toUpperCase()}${summary.slice(1)}.`;
  const command = new Command(name);
  for (const option of options.flat()) command.addOption(option);
  return command
    .summary(summary)
    .description(details ? `${sentence} ${details}` : sentence)
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

export function jsonOption(): Option {
  return new Option('--json', 'print JSON, for a failure too');
}

/** An option that may be given many times. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, description).argParser((value, earlier: string[] = []) => [...earlier, value]);
}

export function libraryOption(): Option {
  const description = "any of the library's options, such as locale=de-DE; give it once for each";
  return repeatable('--option <name=value>', description).helpGroup('Settings:');
}

export function storeOptions(): Option[] {
  const place = [
    new Option('--store <place>', 'a SQLite file, a folder/ or a redis:// address (default: .engram/cache.db)'),
    new Option('--scope <name>', 'which of the memories in that store'),
  ];
  return [...place.map((option) => option.helpGroup('Memory:')), libraryOption()];
}

export function siteOption(): Option {
  return new Option('--site <address>', 'only this site').argParser(wholeUrl);
}

export function wholeUrl(given: string): string {
  if (/^(?:https?|file):\/\//i.test(given) && URL.canParse(given)) return given;
  throw new InvalidArgumentError('It must be a whole address, such as https://example.com.');
}

export function wholeNumber(least: number, most = Infinity): (given: string) => number {
  return (given) => {
    if (/^\d{1,9}$/.test(given) && Number(given) >= least && Number(given) <= most) return Number(given);
    const range = most === Infinity ? `${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`It must be a whole number, ${range}.`);
  };
}

export function someText(given: string): string {
  if (given.trim() !== '') return given;
  throw new InvalidArgumentError('It is empty.');
}

export function secretOptions(): Option[] {
  return [
    repeatable('--secret <NAME>', 'a variable that is read from the environment, and never stored or shown'),
    repeatable('--totp <NAME>', 'a variable that is the one-time code for the seed in this environment variable'),
  ];
}

export function failuresOption(): Option {
  const description = 'where a failure leaves its page and its picture (default: .engram/failures)';
  return new Option('--screenshots <folder>', description).helpGroup('Browser:');
}

export function browserOptions(): Option[] {
  return [
    new Option('--headed', 'show the browser').conflicts('cdpUrl'),
    new Option('--cdp-url <url>', 'use a new tab of the browser at this address, and launch none'),
  ].map((option) => option.helpGroup('Browser:'));
}

/** For the commands that work on a site. */
export function jobOptions(): Option[] {
  const timeout = new Option('--timeout <ms>', 'how long one step may take (default: 30000)').argParser(wholeNumber(1));
  return [
    repeatable('--var <name=value>', "a variable; give it once for each. 'tags[]=red' adds to a task's list"),
    ...secretOptions(),
    repeatable('--ask <NAME>', 'a secret that you type on the terminal when it is needed, such as a code by SMS'),
    jsonOption(),
    ...browserOptions(),
    timeout.helpGroup('Browser:'),
    failuresOption(),
    ...storeOptions(),
  ];
}
