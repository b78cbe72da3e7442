// The server's command line.
import { EngramError, type EngramOptions } from '@engram/core';
import { configure, parseOptions } from '@engram/core/host';
import { Command, CommanderError, InvalidArgumentError, type OutputConfiguration } from 'commander';
import manifest from '../package.json' with { type: 'json' };

interface Flags {
  cdpUrl?: string;
  isolated?: true;
  headless?: true;
  home?: string;
  allowUploads?: string[];
  allowedOrigins?: string[];
  maxChars: number;
  timeout: number;
  option?: string[];
}

function atLeast(least: number): (given: string) => number {
  return (given) => {
    if (/^\d+$/.test(given) && Number(given) >= least) return Number(given);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  };
}

/** Unless `output` says otherwise, it prints the help, the version or what is wrong, and then throws a `CommanderError`. */
export function readFlags(args: readonly string[], output: OutputConfiguration = {}): Flags {
  const flags = new Command('engram-mcp')
    .description('An MCP server, over stdio, that gives an assistant a browser that remembers.')
    .version(manifest.version)
    .option('--cdp-url <url>', 'join the browser at this address, and launch none')
    .option('--isolated', 'use a temporary profile')
    .option('--headless', 'show no window, even where there is a display')
    .option('--home <folder>', 'where the profile, the memory, downloads and screenshots are kept')
    .option('--allow-uploads <folders...>', 'the folders from which files may be uploaded')
    .option('--allowed-origins <origins...>', 'the only origins that may be opened, such as https://*.example.com')
    .option('--max-chars <count>', 'the most characters in a reply', atLeast(5000), 20_000)
    .option('--timeout <ms>', 'how long one step may take', atLeast(500), 15_000)
    .option(
      '--option <name=value>',
      "any of the library's options, such as locale=de-DE; give it once for each",
      (setting, earlier: string[] = []) => [...earlier, setting],
    )
    .showHelpAfterError()
    .configureOutput(output)
    .exitOverride()
    .parse(args, { from: 'user' })
    .opts<Flags>();
  return { ...flags, allowedOrigins: flags.allowedOrigins?.flatMap((each) => each.split(',')) };
}

/** The library's options. A flag of its own beats `--option`. */
export function optionsIn({ option, allowedOrigins, headless }: Flags): EngramOptions {
  return { ...parseOptions(option), ...(allowedOrigins && { allowedOrigins }), ...(headless && { headless }) };
}

/** Why no server would start with these flags, if none would. It prints nothing, and touches no file. */
export function faultInFlags(args: readonly string[]): string | undefined {
  try {
    // The entry's environment may hold the rest, such as the model that a key is for, so each is checked alone.
    const flags = readFlags(args, { writeOut() {}, writeErr() {} });
    configure({ allowedOrigins: optionsIn(flags).allowedOrigins }, {});
    return undefined;
  } catch (error) {
    if (error instanceof EngramError) return error.message;
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return 'It would only print its help or its version.';
    return error.message.replace(/^error: /, '');
  }
}
