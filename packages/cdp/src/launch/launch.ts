import type { Call } from '@engram/base';
import type { Protocol } from 'devtools-protocol';
import { Connection } from '../protocol/connection.js';
import { BrowserProcess } from './browser-process.js';
import { diedAtStart, neverAnswered, noBrowser, noBrowserAt } from './errors.js';
import { findBrowser, findProgram } from './find.js';
import { flagsFor, type ProxyServer } from './flags.js';
import { type Profile, sweepProfiles, temporaryProfile, userProfile } from './profile.js';
import { supervise } from './supervise.js';

export interface LaunchOptions {
  /** A path, or a name on `PATH`. By default `ENGRAM_BROWSER`, or else what `findBrowser` finds. */
  browserPath?: string;
  /** True by default. */
  headless?: boolean;
  /** A profile to keep. By default a temporary one is made, and deleted afterwards. */
  userDataDir?: string;
  /** More flags for the browser. */
  args?: readonly string[];
  /** Applies to loopback addresses too, unless `bypass` names them. */
  proxy?: ProxyServer;
  /** Opens a blank tab as the browser starts, so that the first page need not wait for its process. */
  spareTab?: boolean;
}

export interface LaunchedBrowser {
  connection: Connection;
  /** Outside Windows, also the id of the process group that holds the browser's helpers. */
  pid: number;
  /** @internal */
  version: Protocol.Browser.GetVersionResponse;
  /** The target's id. */
  spareTab?: string;
  /** Resolves when the processes and any temporary profile are gone. */
  close(): Promise<void>;
}

/** Chrome puts a socket 45 characters below its temporary folder, and a socket's path holds 107. */
const MAX_TMPDIR = 60;

/** Starts a browser, by default with no page open, and connects to it over a pipe. */
export async function launch(options: LaunchOptions, call: Call): Promise<LaunchedBrowser> {
  call.check();
  const path = chooseBrowser(options);
  const profile = options.userDataDir ? await userProfile(options.userDataDir, call) : temporaryProfile();
  const browser = await start(path, profile, options).catch(async (error: unknown) => {
    await profile.release();
    throw error;
  });
  const connection = new Connection(browser.transport, call.log);
  const answers = Promise.all([
    connection.root.send('Browser.getVersion'),
    options.spareTab ? connection.root.send('Target.createTarget', { url: 'about:blank' }) : undefined,
  ]);
  const stop = supervise(browser, connection, profile, call.log);
  const swept = sweepProfiles().catch(() => {});

  call.blockedBy(() => neverAnswered(path, call.timeoutMs, browser.output));
  try {
    const [version, spare] = await call.race(answers);
    call.log.debug('launched a browser', { path, product: version.product, pid: browser.pid });
    const close = async (): Promise<void> => void (await Promise.all([stop('graceful'), swept]));
    return { connection, pid: browser.pid, version, spareTab: spare?.targetId, close };
  } catch {
    const hasExited = connection.root.ended !== undefined;
    await stop('forced');
    if (!hasExited) call.check();
    throw diedAtStart(path, profile.path, browser.exitInfo);
  } finally {
    call.blockedBy(undefined);
  }
}

function chooseBrowser(options: LaunchOptions): string {
  const { browserPath = process.env.ENGRAM_BROWSER, headless = true, userDataDir } = options;
  if (browserPath) {
    const path = findProgram(browserPath);
    if (!path) throw noBrowserAt(browserPath);
    return path;
  }
  // A persistent profile should be opened by the same browser whether headless or not, so here the shell comes second.
  const path = (userDataDir && findBrowser({ headless: false })) || findBrowser({ headless });
  if (!path) throw noBrowser(headless);
  return path;
}

async function start(path: string, profile: Profile, options: LaunchOptions): Promise<BrowserProcess> {
  const { headless = true, args, proxy } = options;
  const flags = flagsFor({ profile, headless, root: process.getuid?.() === 0, args, proxy });
  // A killed browser leaves its own temporary files, so they go where they are deleted with the profile.
  const contain = profile.temporary && Buffer.byteLength(profile.path) <= MAX_TMPDIR;
  const env: NodeJS.ProcessEnv = { ...process.env, ...(contain && { TMPDIR: profile.path }) };
  // With no locale, as under cron or an MCP client, Chrome silently drops an upload whose path is not ASCII.
  if (process.platform === 'linux') env.LANG ||= 'C.UTF-8';

  return BrowserProcess.start(path, flags, env).catch(({ code }: NodeJS.ErrnoException) => {
    throw diedAtStart(path, profile.path, { how: `could not be run (${code})`, output: [] });
  });
}
