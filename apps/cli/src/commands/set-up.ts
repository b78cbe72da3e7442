import { Argument, type Command, Option } from 'commander';
import { leaveSignals } from '../signals.js';
import { browserOptions, declare, jsonOption, storeOptions } from './declare.js';

const doctor = declare('doctor', {
  summary: 'check the browser, the store and the model',
  details: 'A configured model is asked one small question.',
  examples: ['engram doctor', 'engram doctor --headed --store redis://localhost:6379'],
  options: [jsonOption(), browserOptions(), storeOptions()],
}).action(async (flags) => (await import('../setup/doctor.js')).doctor(flags));

const install = declare('install', {
  summary: "add the server to a client's configuration",
  details: 'All else in the file stays as it is.',
  examples: ['engram mcp install cursor', 'engram mcp install claude-code --config .mcp.json -- --headless'],
  options: [
    new Option('--config <file>', "change this file, and not the client's own"),
    new Option('--dry-run', 'only print the entry'),
    jsonOption(),
  ],
})
  .usage('<client> [options] [-- flags...]')
  .addArgument(new Argument('<client>').choices(['claude-code', 'claude-desktop', 'cursor', 'vscode', 'windsurf']))
  .argument('[flags...]', "the server's flags, after --")
  .action(async (client, serverFlags, flags) =>
    (await import('../setup/install.js')).install(client, serverFlags, flags),
  );

const mcp = declare('mcp', {
  summary: 'start the MCP server, or add it to a client',
  details: 'It speaks over stdio, and takes the flags that `engram mcp -- --help` lists.',
  examples: ['engram mcp', 'engram mcp --headless --isolated', 'engram mcp install cursor'],
})
  .usage('[flags...] | install <client>')
  .argument('[flags...]', "the server's flags")
  .allowUnknownOption()
  .addCommand(install)
  .action(async (flags: string[]) => {
    const { startServer } = await import('@engram/mcp');
    // The server has its own way of ending.
    leaveSignals();
    startServer(flags);
  });

export const SET_UP: Command[] = [doctor, mcp];
