import { EngramConfigError } from '@engram/base';
import type { Profile } from './profile.js';

export interface ProxyServer {
  /** Such as `http://proxy.example:3128` or `socks5://127.0.0.1:1080`. */
  server: string;
  /** Hosts to reach directly, separated by commas: `localhost, .example.com`. */
  bypass?: string;
}

export interface FlagOptions {
  profile: Pick<Profile, 'path' | 'temporary'>;
  headless: boolean;
  /** Chrome refuses to start its sandbox as root. */
  root: boolean;
  args?: readonly string[];
  proxy?: ProxyServer;
}

const NO_PROMPTS: readonly string[] = [
  '--no-first-run',
  '--no-default-browser-check',
  '--no-startup-window',
  '--disable-search-engine-choice-screen',
  '--hide-crash-restore-bubble',
  '--password-store=basic',
  '--use-mock-keychain',
];

const NO_BACKGROUND_TRAFFIC: readonly string[] = [
  '--disable-background-networking',
  '--disable-breakpad',
  '--disable-client-side-phishing-detection',
  '--disable-component-extensions-with-background-pages',
  '--disable-component-update',
  '--disable-default-apps',
  '--disable-domain-reliability',
  '--disable-sync',
  '--metrics-recording-only',
  '--no-pings',
  '--disable-features=AutofillServerCommunication,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate',
  // These two requests have no switch, so they are pointed at a dead URL.
  '--component-updater=url-source=about:blank',
  '--gaia-config-contents={"urls":{"list_accounts_url":{"url":"about:blank"}}}',
];

const RELIABLE_INPUT: readonly string[] = [
  '--allow-pre-commit-input',
  '--disable-background-timer-throttling',
  '--disable-backgrounding-occluded-windows',
  '--disable-hang-monitor',
  '--disable-ipc-flooding-protection',
  '--disable-renderer-backgrounding',
  '--disable-features=PaintHolding',
  // After each click or key, these put a frame ahead of the page's tasks, which costs a step up to 16 ms.
  '--disable-features=DeferRendererTasksAfterInput,UrgentMainFrameForInput',
];

const PREDICTABLE_PAGES: readonly string[] = [
  '--disable-back-forward-cache',
  '--disable-field-trial-config',
  '--disable-popup-blocking',
  '--disable-prompt-on-repost',
  '--disable-features=HttpsUpgrades',
  // A container's /dev/shm is often too small for one page.
  '--disable-dev-shm-usage',
  // The default in Chrome, but not in the headless shell.
  '--site-per-process',
];

const HEADLESS: readonly string[] = [
  '--headless',
  '--mute-audio',
  // Nobody sees them, and they are drawn again with every scroll.
  '--hide-scrollbars',
  // Chrome paints 4,000 pixels beyond the viewport so that a person's scrolling is smooth. A step only waits for it.
  '--enable-features=ExpandCompositedCullRect:pixels/0',
  // A process that waits for the next site competes with the page that is loading now.
  '--disable-features=SpareRendererForSitePerProcess',
  // With no mouse attached, media queries would describe a touch screen. 2 is "can hover" and 4 is "fine pointer".
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
];

/**
 * One process less to start. Elsewhere than on Linux, that process has a sandbox, and so it stays. It also stays for
 * a profile that is kept: without it, the headless shell can exit before it has written its cookies.
 */
const NETWORK_IN_PROCESS = '--enable-features=NetworkServiceInProcess2';

/** Flags whose value is a list. Chrome reads only the last of each, so they are joined. */
const LISTS: readonly string[] = ['--enable-features=', '--disable-features=', '--blink-settings='];

/** The browser's command line. The caller's own flags come after ours, and so win. */
export function flagsFor({ profile, headless, root, args = [], proxy }: FlagOptions): string[] {
  if (args.some((flag) => /^--?user-data-dir(=|$)/.test(flag))) {
    throw new EngramConfigError('invalid_option', "the browser's arguments may not hold --user-data-dir", {
      remedy: 'Use the userDataDir option.',
    });
  }
  return joinLists([
    '--remote-debugging-pipe',
    `--user-data-dir=${profile.path}`,
    ...NO_PROMPTS,
    ...NO_BACKGROUND_TRAFFIC,
    ...RELIABLE_INPUT,
    ...PREDICTABLE_PAGES,
    ...(headless ? HEADLESS : []),
    ...(process.platform === 'linux' && profile.temporary ? [NETWORK_IN_PROCESS] : []),
    ...(root ? ['--no-sandbox'] : []),
    ...(proxy ? proxyFlags(proxy) : []),
    ...args,
  ]);
}

function proxyFlags({ server, bypass = '' }: ProxyServer): string[] {
  // Chrome accepts no credentials here, and every user of the machine can read a command line.
  const url = server.replace(/^(\w+:\/\/)?.*@/, '$1').replace(/\/$/, '');
  const hosts = bypass.split(/[,;\s]+/).filter(Boolean);
  // `<-loopback>` cancels Chrome's own exception for this machine. Later rules win, so the caller can restore it.
  const rules = ['<-loopback>', ...hosts.map((host) => host.replace(/^\./, '*.'))];
  return [`--proxy-server=${url}`, `--proxy-bypass-list=${rules.join(';')}`];
}

function joinLists(flags: readonly string[]): string[] {
  const itemsOf = (list: string): string[] =>
    flags.filter((flag) => flag.startsWith(list)).flatMap((flag) => flag.slice(list.length).split(','));
  // Disabling beats enabling in Chrome, so a feature that the caller enables must leave our list.
  const enabled = new Set(itemsOf('--enable-features='));

  const joined = LISTS.flatMap((list) => {
    const items = itemsOf(list).filter((item) => item && !(list === '--disable-features=' && enabled.has(item)));
    return items.length > 0 ? [`${list}${[...new Set(items)].join(',')}`] : [];
  });
  return [...joined, ...flags.filter((flag) => !LISTS.some((list) => flag.startsWith(list)))];
}
