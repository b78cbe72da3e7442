// The built server, behind the official client, with a site of its own to work on.
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client, type ClientOptions } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { type Route, type Site, startSite } from '../../../testing/site.js';

export const BIN: string = fileURLToPath(new URL('../dist/bin.js', import.meta.url));

type Input = Record<string, unknown>;

export interface Launch {
  /** In place of the built binary. */
  program?: [command: string, ...args: string[]];
  args?: string[];
  env?: Record<string, string>;
  cwd?: string;
  /** Stands for the user's home folder. */
  user?: string;
  clientOptions?: ClientOptions;
}

export interface Server {
  client: Client;
  pid: number;
  user: string;
  replies: string[];
  /** All that it has replied and logged. */
  said(): string;
  /** The text of a reply that is no error, and of one that is. */
  call(tool: string, input?: Input): Promise<string>;
  refused(tool: string, input?: Input): Promise<string>;
  /** The ref on the latest line to have matched, in any reply. */
  ref(line: string | RegExp): string;
  click(line: string | RegExp): Promise<string>;
  type(line: string | RegExp, text: string): Promise<string>;
}

export function folder(): string {
  const path = mkdtempSync(join(tmpdir(), 'engram-mcp-test-'));
  onTestFinished(() => rmSync(path, { recursive: true, force: true, maxRetries: 10 }));
  return path;
}

export async function siteWith(routes: Record<string, Route>): Promise<Site> {
  const site = await startSite(routes);
  onTestFinished(() => site.close());
  return site;
}

/** A user with no display, no key and no settings. */
export function envOf(user: string): Record<string, string> {
  const { PATH = '', ENGRAM_BROWSER } = process.env;
  return { PATH, HOME: user, ...(ENGRAM_BROWSER && { ENGRAM_BROWSER }) };
}

/** A temporary profile lets the headless shell serve, which starts sooner. */
export async function serve(launch: Launch = {}): Promise<Server> {
  const {
    program: [command, ...first] = [process.execPath, BIN],
    args = ['--isolated'],
    env,
    cwd,
    user = folder(),
  } = launch;
  const transport = new StdioClientTransport({
    command,
    args: [...first, ...args],
    env: { ...envOf(user), ...env },
    cwd,
    stderr: 'pipe',
  });
  const replies: string[] = [];
  let log = '';
  transport.stderr?.on('data', (chunk) => {
    log += chunk;
  });
  const client = new Client({ name: 'test', version: '0' }, launch.clientOptions);
  await client.connect(transport);
  onTestFinished(() => client.close());

  const expecting =
    (fails: boolean) =>
    async (name: string, input: Input = {}) => {
      const { content, isError = false } = await client.callTool({ name, arguments: input });
      const text = content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
      replies.push(text);
      expect(isError, `${name} replied: ${text}`).toBe(fails);
      return text;
    };
  const ref = (wanted: string | RegExp): string => {
    const matches = (line: string): boolean => (typeof wanted === 'string' ? line.includes(wanted) : wanted.test(line));
    const line = replies
      .flatMap((reply) => reply.split('\n'))
      .findLast((each) => each.includes('[ref=') && matches(each));
    expect(line, `${wanted} in ${replies.at(-1)}`).toBeDefined();
    return /\[ref=(e\d+)\]/.exec(line ?? '')?.[1] ?? '';
  };
  const call = expecting(false);
  return {
    client,
    user,
    replies,
    pid: transport.pid as number,
    said: () => [...replies, log].join('\n'),
    call,
    refused: expecting(true),
    ref,
    click: (line) => call('browser_click', { element_id: ref(line) }),
    type: (line, text) => call('browser_type', { element_id: ref(line), text }),
  };
}

/** A server that has opened the site's first page. */
export async function onPage(
  routes: Record<string, Route>,
  launch?: Launch,
): Promise<Server & { site: Site; page: string }> {
  const [site, server] = await Promise.all([siteWith(routes), serve(launch)]);
  return { ...server, site, page: await server.call('browser_navigate', { url: site.url }) };
}

/** Lets a test change a page between two calls: the page runs `script` on `now`, which resolves once it has. */
export function cue(script: string): { html: string; routes: Record<string, Route>; now(): Promise<void> } {
  const events = new EventEmitter();
  const listener = once(events, 'listening');
  return {
    html: `<script>const cue = new EventSource('/cue');
      cue.onmessage = () => { cue.close(); ${script}; fetch('/cued') }</script>`,
    routes: {
      '/cue': ({ response }) => {
        response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
        events.emit('listening', response);
      },
      '/cued': () => String(events.emit('done')),
    },
    async now() {
      const [response] = await listener;
      response.write('data: go\n\n');
      await once(events, 'done');
    },
  };
}
