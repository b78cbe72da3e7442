// Prints a locator tree as a live Playwright locator.
import {
  expandScope,
  frameCss,
  type LocatorTree,
  loosePattern,
  predicates,
  type Selector,
  type TextMatch,
} from '@engram/protocol/locator';
import type { FrameLocator, Locator, Page } from 'playwright-core';

export type Root = Page | FrameLocator;
type Role = Parameters<Page['getByRole']>[0];

const EXACT = { exact: true };

const matcher = ({ text, loose }: TextMatch): string | RegExp => (loose && loosePattern(text)) || text;

function query(within: Root | Locator, selector: Selector): Locator {
  switch (selector.by) {
    case 'role': {
      const { role, pattern, name } = selector;
      const wanted = pattern ? new RegExp(pattern) : name?.text && matcher(name);
      return within.getByRole(role as Role, wanted ? { name: wanted, ...EXACT } : {});
    }
    case 'label':
      return within.getByLabel(matcher(selector.name), EXACT);
    case 'text':
      return within.getByText(matcher(selector.name), EXACT);
    case 'alt':
      return within.getByAltText(matcher(selector.name), EXACT);
    case 'frame':
      return within.locator(`css=${frameCss(selector.name.text)}`);
    case 'css':
      return within.locator(`css=${selector.css}`);
    case 'xpath':
      return within.locator(`xpath=${selector.xpath}`);
  }
}

function filtered(root: Root, all: Locator, { where = [], hasText = [] }: Selector): Locator {
  const tested = where.length > 0 ? all.locator(`xpath=self::*${predicates(where)}`) : all;
  return hasText.reduce((some, text) => some.filter({ has: root.getByText(matcher(text), EXACT) }), tested);
}

/** The locator matches whatever any of the tree's selectors and guesses does. The tree must have at least one. */
export function printLocator(page: Root, { parent, scopes, selectors, guesses = [], pick }: LocatorTree): Locator {
  const root = parent ? printLocator(page, parent).contentFrame() : page;
  const select = (within: Root | Locator, selector: Selector): Locator =>
    filtered(root, query(within, selector), selector);
  const narrow = (all: Locator, selector: Selector): Locator =>
    filtered(root, selector.by === 'css' && selector.css === '*' ? all : all.and(query(root, selector)), selector);

  let find = (selector: Selector): Locator => select(root, selector);
  const conditions: Selector[] = [];
  for (const { selector, axis } of scopes.flatMap(expandScope)) {
    if (axis === 'self') conditions.push(selector);
    else {
      const box = find(selector);
      find = (inner) => (axis ? select(box, inner).or(narrow(box, inner)) : select(box, inner));
    }
  }
  const any = [...selectors, ...guesses].map(find).reduce((some, other) => some.or(other));
  const own = conditions.reduce(narrow, any);
  if (pick?.by !== 'trait') return pick ? own.nth(pick.index) : own;
  return pick.css ? narrow(own, { by: 'css', css: pick.css }) : own;
}
