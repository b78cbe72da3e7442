// The CSS that `observe` reports. It matches one element as the page stands, and may count siblings to do so.

import { type ElementPattern, type LocatorTree, patternCss, textsOfPattern } from '@engram/protocol/locator';
import { mask } from '../read/secret-fields.js';
import { stableClasses } from '../structure/records.js';
import { attributePatterns } from './patterns.js';

const LONGEST_VALUE = 80;
const STATE_CLASS = /active|focus|hover|open|selected|checked|show/;
/** A query, credentials or a long run of characters in a URL often carries a token. */
const MAY_HOLD_TOKEN = /[?=;@]|\w{20}/;

interface Css {
  css: string;
  texts: string[];
}

const textless = (css: string): Css => ({ css, texts: [] });

function joined(parts: Css[], combinator: string): Css {
  return { css: parts.map(({ css }) => css).join(combinator), texts: parts.flatMap(({ texts }) => texts) };
}

/** `instanceof` would fail for a root that the driver first reached from another frame. */
function hostOf(element: Element): Element | undefined {
  const root = element.getRootNode();
  return root === document ? undefined : (root as ShadowRoot).host;
}

/** By its attributes and classes, without any that is too long to read or may be secret. */
function readableCss(element: Element): Css[] {
  const byClass = stableClasses(element)
    .filter((name) => !STATE_CLASS.test(name))
    .slice(0, 3)
    .map((name): ElementPattern => ({ tag: element.localName, classes: [name] }));
  return [...attributePatterns(element), ...byClass]
    .filter(({ attributes = {} }) => !MAY_HOLD_TOKEN.test(attributes.href ?? attributes.src ?? ''))
    .map((pattern) => ({ css: patternCss(pattern), texts: textsOfPattern(pattern) }))
    .filter(({ texts }) => texts.every((text) => text.length <= LONGEST_VALUE && mask(text) === text));
}

function matchesOnly({ css }: Css, element: Element): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  // The first test is quick, and fails for nearly all that would match thousands.
  return root.querySelector(css) === element && root.querySelectorAll(css).length === 1;
}

function childStep(element: Element): Css {
  const tag = element.localName;
  const siblings = [...(element.parentNode as ParentNode).children].filter(({ localName }) => localName === tag);
  return textless(patternCss({ tag }) + (siblings.length > 1 ? `:nth-of-type(${siblings.indexOf(element) + 1})` : ''));
}

/** Shortest first: the element alone, then below the nearest ancestor that `cssOf` singles out, then its whole path. */
function* candidatesFor(element: Element, cssOf: (element: Element) => Css[]): Generator<Css> {
  const own = [...cssOf(element), textless(patternCss({ tag: element.localName }))];
  yield* own;
  const path = [childStep(element)];
  const paths: Css[] = [];
  for (let at = element.parentElement; at; at = at.parentElement) {
    const ancestor = at;
    const anchor = cssOf(ancestor).find((css) => matchesOnly(css, ancestor));
    if (anchor) {
      yield* own.map((css) => joined([anchor, css], ' '));
      if (path.length > 2) yield* paths.map((tail) => joined([anchor, tail], ' '));
      yield joined([anchor, ...path], ' > ');
    }
    path.unshift(childStep(ancestor));
    paths.push(joined(path, ' > '));
  }
  yield* paths;
  const whole = joined(path, ' > ').css;
  yield textless(hostOf(element) ? `:host > ${whole}` : whole.replace(/^[^ ]+/, ':root'));
}

function uniqueCss(element: Element, cssOf: (element: Element) => Css[]): Css | undefined {
  for (const candidate of candidatesFor(element, cssOf)) if (matchesOnly(candidate, element)) return candidate;
  return undefined;
}

/** The most readable selector comes first. If it holds page text, which Node may know as a secret, one without follows. */
export function uniqueCssLocator(element: Element): LocatorTree {
  const host = hostOf(element);
  const best = uniqueCss(element, readableCss);
  const fallback = best?.texts.length === 0 ? undefined : uniqueCss(element, () => []);
  return {
    parent: host && uniqueCssLocator(host),
    scopes: [],
    selectors: [best, fallback].flatMap((css) => (css ? { by: 'css' as const, ...css } : [])),
  };
}
