// Turns a found or remembered element into a Playwright locator that follows it, and never comes to mean another.
import { type Call, EngramResolutionError } from '@engram/base';
import { DETACHED, type FrameScope } from '@engram/dom';
import { type Handle, type Target, targetInWords } from '@engram/protocol';
import { type LocatorTree, locatorFor } from '@engram/protocol/locator';
import type { FoundElement } from '@engram/resolve';
import type { ElementHandle, Locator, Page } from 'playwright-core';
import type { PlaywrightFrame } from './driver/frame.js';
import type { PlaywrightPage } from './driver/page.js';
import { printLocator, type Root } from './print-locator.js';

function cannotFollow(target: Target): EngramResolutionError {
  return new EngramResolutionError('wrong_kind', `no locator can follow the ${targetInWords(target)}`, {
    seen: [target.look?.sealed ? 'It is in a closed shadow root.' : 'No selector says whose it is.'],
    remedy: 'Use act or exists, or give it a test id.',
    facts: { element: targetInWords(target) },
  });
}

/** Each selector with as few scopes as may do: the required ones, and then one more at a time from the inside out. */
function* candidates(root: Root, { scopes, selectors }: LocatorTree): Generator<Locator> {
  const optional = scopes.filter((scope) => scope.kind === 'selector' && scope.optional).reverse();
  for (const selector of selectors)
    for (let count = 0; count <= optional.length; count++) {
      const kept = scopes.filter((scope) => optional.indexOf(scope) < count);
      yield printLocator(root, { scopes: kept, selectors: [selector] });
    }
}

/** The first candidate that matches only `node`. Failing that, the first that can be narrowed to it. */
async function bestCandidate(root: Root, tree: LocatorTree, node: ElementHandle): Promise<Locator | null> {
  const { pick } = tree;
  let fallback: Locator | null = null;
  for (const locator of candidates(root, tree)) {
    const [index, hrefs] = await locator.evaluateAll(
      (all, wanted) => [(all as Node[]).indexOf(wanted), all.map((each) => each.getAttribute('href') ?? '#')] as const,
      node,
    );
    if (index < 0) continue;
    // A position must stay a position when the list grows.
    if (pick?.by === 'position') return locator.nth(pick.index < 0 ? index - hrefs.length : index);
    if (hrefs.length === 1) return locator;
    if (fallback) continue;
    const visible = locator.filter({ visible: true });
    if (pick?.by === 'order') fallback = locator.nth(index);
    else if ((await visible.count()) === 1) fallback = visible;
    // Links to one URL count as one.
    else if (hrefs.every((href) => href === hrefs[0] && !/^(?:#?$|javascript:)/.test(href))) fallback = visible.first();
  }
  return fallback;
}

/** A locator that has been tried on the page. `undefined` if the element left meanwhile. */
async function locatePresent(
  call: Call,
  page: Page,
  { scope, handle }: { scope: FrameScope; handle: Handle },
  { frames = [], ...target }: Target,
  description: string,
): Promise<Locator | undefined> {
  let root: Root = page;
  if (scope.via) {
    const [outer, element] = [frames.at(-1), { scope: scope.via.scope, handle: scope.via.iframe }];
    const iframe =
      outer && (await locatePresent(call, page, element, { ...outer, frames: frames.slice(0, -1) }, description));
    if (!iframe) return undefined;
    root = iframe.contentFrame();
  }
  const frame = scope.frame as PlaywrightFrame;
  const refine = () => frame.invoke(call, 'refineLocator', handle, target, description);
  const tree = await refine();
  if (!tree || tree === DETACHED) return undefined;
  const locator = await frame.withNode(call, handle, (node) => bestCandidate(root, tree, node));
  if (locator !== null) return locator;
  if ((await refine()) === undefined) return undefined;
  throw cannotFollow(target);
}

/** Nothing can be tried, so the locator takes every name that the element may have. */
async function locateAbsent(page: Page, target: Target): Promise<Locator> {
  const tree = locatorFor(target);
  if (tree.caveats?.some((caveat) => caveat === 'closed-shadow-root' || caveat === 'unnamed-owner'))
    throw cannotFollow(target);
  const locator = printLocator(page, tree);
  if ((await locator.filter({ visible: true }).count()) === 0) return locator;
  const element = targetInWords(target);
  throw new EngramResolutionError('wrong_kind', `no locator can tell the ${element} from others while it is absent`, {
    remedy: 'Locate it earlier, while it is there, or use exists.',
    facts: { element },
  });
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
    const { page } = this.#driver;
    const words = `the ${targetInWords(target)}`;
    const key = `${said}\n${words}`;
    if (!located) return (this.#tried.get(key) ?? (await locateAbsent(page, target))).describe(words);
    const locator = await locatePresent(call, page, located, target, said);
    if (locator) this.#tried.set(key, locator);
    return locator?.describe(words);
  }
}
