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

export interface JobFlags extends BrowserFlags, StoreFlags, JsonFlag {
  var?: string[];
  secret?: string[];
  url?: string;
  timeout?: number;
  screenshots?: string;
}

export interface TaskFlags extends JobFlags {
  approve?: true;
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

export function wholeNumber(least: number): (given: string) => number {
  return (given) => {
    if (/^\d{1,9}$/.test(given) && Number(given) >= least) return Number(given);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

export function browserOptions(): Option[] {
  return [
    new Option('--headed', 'show the browser').conflicts('cdpUrl'),
    new Option('--cdp-url <url>', 'use a new tab of the browser at this address, and launch none'),
  ].map((option) => option.helpGroup('Browser:'));
}

/** For the commands that work on a site. */
export function jobOptions(): Option[] {
  const steps = [
    new Option('--timeout <ms>', 'how long one step may take (default: 30000)').argParser(wholeNumber(1)),
    new Option('--screenshots <folder>', 'where a failure is pictured (default: .engram/failures)'),
  ];
  return [
    repeatable('--var <name=value>', "a variable; give it once for each. 'tags[]=red' adds to a task's list"),
    repeatable('--secret <NAME>', 'a variable that is read from the environment, and never stored or shown'),
    jsonOption(),
    ...browserOptions(),
    ...steps.map((option) => option.helpGroup('Browser:')),
    ...storeOptions(),
  ];
}
