import { fillUrl, plainText } from '@engram/base';
import type { Tab } from '@engram/core/internal';
import * as z from 'zod';
import { addressFrom, BLANK } from '../guards/addresses.js';
import { Refusal } from '../refusal.js';
import type { Turn } from '../session/turn.js';
import { tellTasks } from './task-words.js';
import { tool } from './tool.js';

/** A tab that is asleep or busy does not hold up the list. */
const TITLE_PATIENCE_MS = 1000;

/** A task's plain variables may stand in an address. A secret enters a page only by being typed. */
function addressIn({ session }: Turn, typed: string): string {
  const variables = session.current?.variables ?? {};
  const textOf = (name: string): string => {
    const value = Object.hasOwn(variables, name) ? plainText(variables[name]) : undefined;
    if (value === undefined)
      throw new Refusal(`{{${name}}} is not a plain variable of the task, and so cannot stand in an address.`);
    return value;
  };
  return addressFrom(fillUrl(typed, textOf), session.current?.page.url());
}

async function open(turn: Turn, tab: Tab, address: string): Promise<void> {
  await tab.page.goto(address, turn.options);
  turn.session.lastStep = 'open the page';
  await turn.show();
  if (!turn.session.recording.isDeclared) await tellTasks(turn, [tab.page.url(), address]);
}

export const navigate = tool({
  name: 'browser_navigate',
  description: 'Open an http or https address. Shows the page, and the tasks that are remembered for its site.',
  effect: 'moves',
  input: { url: z.string() },
  async run(turn, { url }) {
    const { session, options } = turn;
    const address = addressIn(turn, url);
    const tab = await session.tab(options);
    await session.recording.beforeAddress(await session.pilot(), tab, options);
    await open(turn, tab, address);
  },
});

export const back = tool({
  name: 'browser_back',
  description: 'Go back to the page before.',
  effect: 'moves',
  input: {},
  async run(turn) {
    await (await turn.tabForStep()).back(turn.options);
    await turn.did([{ action: 'goto', description: 'go back' }]);
  },
});

export const newTab = tool({
  name: 'browser_new_tab',
  description: 'Open a tab, which becomes the one in hand.',
  effect: 'moves',
  input: { url: z.string().optional() },
  async run(turn, { url = BLANK }) {
    const { session, options } = turn;
    const address = addressIn(turn, url);
    const pilot = await session.pilot();
    pilot.checkAddress(address);
    const tab = await pilot.newTab(options);
    session.turnTo(tab);
    await session.recording.afterOpening(tab);
    await (address === BLANK ? turn.show() : open(turn, tab, address));
  },
});

export const tabs = tool({
  name: 'browser_tabs',
  description: 'List the tabs, or switch to one, or close one, by its number.',
  effect: 'acts',
  input: { switch_to: z.number().optional(), close: z.number().optional() },
  async run(turn, { switch_to, close }) {
    const { session, options, reply } = turn;
    const pilot = await session.pilot();
    await turn.tellHappenings();
    const usable = (): Tab[] => pilot.tabs().filter((tab) => turn.mayRead(tab));
    const [doomed, wanted] = [close, switch_to].map((number) => {
      const tab = usable().find((each) => each.number === number);
      if (tab || number === undefined) return tab;
      throw new Refusal(`There is no tab ${number}. Call browser_tabs with no arguments to list them.`);
    });
    const wasInHand = doomed !== undefined && doomed === session.current;
    await doomed?.page.close(options);
    if (wanted) {
      await pilot.toFront(wanted, options);
      session.turnTo(wanted);
    }
    if (wanted || wasInHand) return turn.show();

    const lines = usable().map(async (tab) => {
      const glance = await tab.glance({ ...options, timeoutMs: TITLE_PATIENCE_MS }).catch(() => undefined);
      return `${tab.number}. ${turn.describe(tab, glance)}${tab === session.current ? ' (in hand)' : ''}`;
    });
    reply.say((await Promise.all(lines)).join('\n') || 'No tab is open.');
  },
});
