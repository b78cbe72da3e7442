import { fillUrl, plainText } from '@engram/base';
import * as z from 'zod';
import { BLANK, urlFrom } from '../guards/urls.js';
import { ToolRefusal } from '../reply.js';
import type { ToolTab } from '../session/tab.js';
import type { ToolCall } from '../session/tool-call.js';
import { tellTasks } from './task-words.js';
import { tool } from './tool.js';

/** A tab that is asleep or busy does not hold up the list. */
const TITLE_TIMEOUT_MS = 1000;

/** A task's plain variables may stand in a URL. A secret enters a page only by being typed. */
function urlIn({ session }: ToolCall, typed: string): string {
  const variables = session.current?.variables ?? {};
  const textOf = (name: string): string => {
    const value = Object.hasOwn(variables, name) ? plainText(variables[name]) : undefined;
    if (value === undefined)
      throw new ToolRefusal(`{{${name}}} is not a plain variable of the task, and so cannot stand in an address.`);
    return value;
  };
  return urlFrom(fillUrl(typed, textOf), session.current?.page.url());
}

async function open(call: ToolCall, tab: ToolTab, url: string): Promise<void> {
  await tab.page.goto(url, call.options);
  call.session.lastStep = 'open the page';
  await call.show();
  if (!call.session.recording.isNamed) await tellTasks(call, [tab.page.url(), url]);
}

export const navigate = tool({
  name: 'browser_navigate',
  description: 'Open an http or https address. Shows the page, and the tasks that are remembered for its site.',
  effect: 'moves',
  input: { url: z.string() },
  async run(call, { url }) {
    const { session, options } = call;
    const href = urlIn(call, url);
    const tab = await session.tab(options);
    await session.recording.beforeNavigation(await session.browser(), tab, options);
    await open(call, tab, href);
  },
});

export const back = tool({
  name: 'browser_back',
  description: 'Go back to the page before.',
  effect: 'moves',
  input: {},
  async run(call) {
    await (await call.tabForStep()).back(call.options);
    await call.did({ steps: [{ action: 'goto', description: 'go back' }], writes: [] });
  },
});

export const newTab = tool({
  name: 'browser_new_tab',
  description: 'Open a tab, which becomes the one in hand.',
  effect: 'moves',
  input: { url: z.string().optional() },
  async run(call, { url = BLANK }) {
    const { session, options } = call;
    const href = urlIn(call, url);
    const browser = await session.browser();
    browser.checkUrl(href);
    const tab = await browser.newTab(options);
    session.switchTo(tab);
    await session.recording.afterNewTab(tab);
    await (href === BLANK ? call.show() : open(call, tab, href));
  },
});

export const tabs = tool({
  name: 'browser_tabs',
  description: 'List the tabs, or switch to one, or close one, by its number.',
  effect: 'acts',
  input: { switch_to: z.number().optional(), close: z.number().optional() },
  async run(call, { switch_to, close }) {
    const { session, options, reply } = call;
    const browser = await session.browser();
    await call.tellEvents();
    const usable = (): ToolTab[] => browser.tabs().filter((tab) => call.mayRead(tab));
    const [removed, wanted] = [close, switch_to].map((number) => {
      const tab = usable().find((each) => each.number === number);
      if (tab || number === undefined) return tab;
      throw new ToolRefusal(`There is no tab ${number}. Call browser_tabs with no arguments to list them.`);
    });
    const wasInHand = removed !== undefined && removed === session.current;
    await removed?.page.close(options);
    if (wanted) {
      await browser.bringToFront(wanted, options);
      session.switchTo(wanted);
    }
    if (wanted || wasInHand) return call.show();

    const lines = usable().map(async (tab) => {
      const glance = await tab.glance({ ...options, timeoutMs: TITLE_TIMEOUT_MS });
      return `${tab.number}. ${call.describe(tab, glance)}${tab === session.current ? ' (in hand)' : ''}`;
    });
    reply.say((await Promise.all(lines)).join('\n') || 'No tab is open.');
  },
});
