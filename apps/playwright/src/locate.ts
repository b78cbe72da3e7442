// Composes Playwright's own locators into one that follows an element by what it is and whose it is.
import { type Call, EngramResolutionError } from '@engram/base';
import { DETACHED, type FrameScope } from '@engram/dom';
import type { Handle, Trail, TrailName, TrailScope, TrailSelector } from '@engram/protocol';
import { type Target, targetInWords } from '@engram/protocol';
import type { FoundElement } from '@engram/resolve';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { PlaywrightFrame } from './driver/frame.js';
import type { PlaywrightPage } from './driver/page.js';

type Root = Page | FrameLocator;
type Role = Parameters<Page['getByRole']>[0];

function narrowed(root: Root, all: Locator, { where = [], shows = [] }: TrailSelector): Locator {
  const tested = where.length > 0 ? all.locator(`xpath=self::*${where.map((test) => `[${test}]`).join('')}`) : all;
  return shows.reduce((some, text) => some.filter({ has: root.getByText(text, { exact: true }) }), tested);
}

function named(root: Root, within: Root | Locator, name: TrailName): Locator {
  if ('pattern' in name) return within.getByRole(name.role as Role, { name: new RegExp(name.pattern) });
  if ('role' in name) return within.getByRole(name.role as Role, { name: name.name, exact: true });
  if ('label' in name) return within.getByLabel(name.label, { exact: true });
  if ('text' in name) return within.getByText(name.text, { exact: true });
  if ('xpath' in name) return within.locator(`xpath=${name.xpath}`);
  return narrowed(root, within.locator(`css=${name.css}`), name);
}

function composed(root: Root, scopes: TrailScope[], name: TrailName): Locator {
  const around = scopes
    .filter(({ isSelf }) => !isSelf)
    .reduce<Root | Locator>((outer, scope) => named(root, outer, scope), root);
  const both = (own: Locator, scope: TrailScope): Locator =>
    narrowed(root, scope.css === '*' ? own : own.and(root.locator(`css=${scope.css}`)), scope);
  return scopes.filter(({ isSelf }) => isSelf).reduce(both, named(root, around, name));
}

/** With as few scopes as will do: those that bind, and then one more at a time from the inside out. */
function* candidates(root: Root, { scopes, names }: Trail): Generator<Locator> {
  const loose = scopes.filter(({ binds }) => !binds).reverse();
  for (const name of names)
    for (let count = 0; count <= loose.length; count++) {
      const kept = scopes.filter((scope) => scope.binds || loose.indexOf(scope) < count);
      yield composed(root, kept, name);
    }
}

/** Tries each candidate on the page. `undefined` if the element left meanwhile. */
async function tried(
  call: Call,
  root: Root,
  { frame, handle, target, said }: { frame: PlaywrightFrame; handle: Handle; target: Target; said: string },
): Promise<Locator | undefined> {
  const trail = await frame.invoke(call, 'trail', handle, target, said);
  if (!trail || trail === DETACHED) return undefined;
  const chosen = await frame.withNode(call, handle, async (node) => {
    const spare: Locator[] = [];
    for (const locator of candidates(root, trail)) {
      const [index, count, addresses] = await locator.evaluateAll(
        (all, wanted) =>
          [(all as Node[]).indexOf(wanted), all.length, all.map((each) => each.getAttribute('href') ?? '#')] as const,
        node,
      );
      if (index < 0) continue;
      const placed = trail.counted === 'last' ? locator.nth(index - count) : locator.nth(index);
      // A place must stay a place when the list grows.
      if (target.place && trail.counted) return placed;
      if (count === 1) return locator;
      if (trail.counted) spare.push(placed);
      else if ((await locator.filter({ visible: true }).count()) === 1) spare.push(locator.filter({ visible: true }));
      // Links to one address count as one.
      else if (addresses.every((href) => href === addresses[0] && !/^(?:#?$|javascript:)/.test(href)))
        spare.push(locator.filter({ visible: true }).first());
    }
    return spare[0] ?? null;
  });
  if (chosen !== null) return chosen;
  if ((await frame.invoke(call, 'trail', handle, target, said)) === undefined) return undefined;
  throw new EngramResolutionError('wrong_kind', `no locator can follow the ${targetInWords(target)}`, {
    seen: [target.look?.sealed ? 'It is in a closed shadow root.' : 'No selector says whose it is.'],
    remedy: 'Use act or exists, or give it a test id.',
    facts: { element: targetInWords(target) },
  });
}

async function present(
  call: Call,
  page: Page,
  scope: FrameScope,
  handle: Handle,
  target: Target,
  said: string,
): Promise<Locator | undefined> {
  const { frames = [], ...own } = target;
  const outer = frames.at(-1);
  const iframe =
    scope.via &&
    outer &&
    (await present(call, page, scope.via.scope, scope.via.iframe, { ...outer, frames: frames.slice(0, -1) }, said));
  if (scope.via && !iframe) return undefined;
  return tried(call, iframe?.contentFrame() ?? page, {
    frame: scope.frame as PlaywrightFrame,
    handle,
    target: own,
    said,
  });
}

/** Nothing can be tried, so it answers to each of the element's names. */
async function absent(
  call: Call,
  driver: PlaywrightPage,
  { frames = [], ...own }: Target,
): Promise<Locator | undefined> {
  let locator: Locator | undefined;
  for (const target of [...frames, own]) {
    const trail = await driver.main.invoke(call, 'trailOfAbsent', target);
    if (trail === DETACHED) return undefined;
    const root: Root = locator?.contentFrame() ?? driver.page;
    const any = trail.names.map((name) => composed(root, trail.scopes, name)).reduce((some, other) => some.or(other));
    locator = target.place ? any.nth(target.place.index) : any;
  }
  return locator;
}

/** The locators of one page. Those that were tried are kept, since they are better than any made in the element's absence. */
export class Locators {
  readonly #driver: PlaywrightPage;
  readonly #tried = new Map<string, Locator>();

  constructor(driver: PlaywrightPage) {
    this.#driver = driver;
  }

  /** `undefined` if the page changed meanwhile. */
  async for(call: Call, { target, located, said }: FoundElement): Promise<Locator | undefined> {
    const words = `the ${targetInWords(target)}`;
    const id = `${said}\n${words}`;
    const locator = located
      ? await present(call, this.#driver.page, located.scope, located.handle, target, said)
      : (this.#tried.get(id) ?? (await absent(call, this.#driver, target)));
    if (!located && !this.#tried.has(id) && (await locator?.filter({ visible: true }).count()))
      throw new EngramResolutionError('wrong_kind', `no locator can tell ${words} from others while it is absent`, {
        remedy: 'Locate it earlier, while it is there, or use exists.',
        facts: { element: targetInWords(target) },
      });
    if (located && locator) this.#tried.set(id, locator);
    return locator?.describe(words);
  }
}
