import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { CommanderError } from 'commander';
import { endWithClient } from './lifetime.js';
import { serverFor } from './server.js';
import { ToolQueue } from './session/tool-queue.js';
import { ToolSession } from './session/tool-session.js';
import { readSettings } from './settings.js';

export { faultInFlags } from './flags.js';

/**
 * Makes this process the server, on its stdin and stdout, until the client leaves. `args` are the flags of `engram-mcp`.
 * A bad one is reported on stderr, and sets the exit code to 2.
 */
export function startServer(args: readonly string[]): void {
  // Only the protocol may write to stdout, whatever a dependency logs.
  globalThis.console = new console.Console(process.stderr);
  try {
    const session = new ToolSession(readSettings(args, process.env));
    const queue = new ToolQueue(session);
    serveStdio(() => serverFor(session, queue), { onerror: ({ message }) => console.error(`engram-mcp: ${message}`) });
    endWithClient(() => session.close());
    console.error(`engram-mcp keeps its files in ${session.settings.home}`);
  } catch (error) {
    // Commander has printed its own error, or the help.
    if (!(error instanceof CommanderError)) console.error(`engram-mcp: ${(error as Error).message}`);
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
  }
}
