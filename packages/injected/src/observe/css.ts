// Writes CSS that matches one element and no other, within its document or shadow root.

import type { Selector } from '@engram/protocol';
import { scrub } from '../handles.js';
import { isGenerated, testIdOf } from '../read/icons.js';
import { stableClasses } from '../structure/records.js';

const SEPARATOR = ' >>> ';
const LONGEST_VALUE = 80;

/** `instanceof` would fail for a root that the driver first reached from another frame. */
function hostOf(element: Element): Element | undefined {
  const root = element.getRootNode();
  return root === document ? undefined : (root as ShadowRoot).host;
}

function joined(parts: Selector[], by: string): Selector {
  return { css: parts.map(({ css }) => css).join(by), texts: parts.flatMap(({ texts }) => texts) };
}

function bare(css: string): Selector {
  return { css, texts: [] };
}

/** `>` is escaped too, so that no text can pass for the separator. */
function attribute(name: string, value: string): Selector {
  const escaped = value
    .replace(/["\\]/g, '\\$&')
    .replace(/[\p{Cc}\p{Cf}>]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `);
  return { css: `[${name}="${escaped}"]`, texts: [value] };
}

/** The ways in which an element's own markup names it, the most lasting first. */
function marksOf(element: Element): Selector[] {
  const tag = bare(CSS.escape(element.localName));
  const read = (name: string): Selector[] => {
    const value = element.getAttribute(name);
    return value ? [attribute(name, value)] : [];
  };
  const tagged = (name: string): Selector[] => read(name).map((mark) => joined([tag, mark], ''));
  const testId = [...element.attributes].find(({ name, value }) => /^data-/.test(name) && value === testIdOf(element));
  const id = element.getAttribute('id');
  const marks = [
    ...(testId ? read(testId.name) : []),
    ...(id && !isGenerated(id) ? [{ css: `#${CSS.escape(id)}`, texts: [id] }] : []),
    ...tagged('name'),
    // Any other field's value is the user's.
    ...(element.matches('[type=radio],[type=checkbox],button')
      ? tagged('name').flatMap((name) => read('value').map((value) => joined([name, value], '')))
      : []),
    ...['aria-label', 'placeholder', 'title', 'data-id', 'data-key'].flatMap(tagged),
    // A query, a fragment or a long run of characters often carries a token.
    ...(/[?=;@]|\w{20}/.test(element.getAttribute('href') ?? '') ? [] : tagged('href')),
    ...stableClasses(element)
      .slice(0, 3)
      .map((name) => ({ css: `${tag.css}.${CSS.escape(name)}`, texts: [name] })),
  ];
  return marks.filter(({ texts }) => texts.every((text) => text.length <= LONGEST_VALUE && scrub(text) === text));
}

function isOnly({ css }: Selector, element: Element): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  // The first test is quick, and fails for nearly all that would match thousands.
  return root.querySelector(css) === element && root.querySelectorAll(css).length === 1;
}

function stepTo(element: Element): Selector {
  const kin = [...(element.parentNode as ParentNode).children].filter((each) => each.localName === element.localName);
  const tag = CSS.escape(element.localName);
  return bare(kin.length > 1 ? `${tag}:nth-of-type(${kin.indexOf(element) + 1})` : tag);
}

/** With no `marks`, the selector is made of tags and places alone. */
function* candidatesFor(element: Element, marks: (element: Element) => Selector[]): Generator<Selector> {
  const own = [...marks(element), bare(CSS.escape(element.localName))];
  yield* own;
  const path = [stepTo(element)];
  const paths: Selector[] = [];
  for (let at = element.parentElement; at; at = at.parentElement) {
    const above = at;
    const anchor = marks(above).find((mark) => isOnly(mark, above));
    if (anchor) {
      yield* own.map((mark) => joined([anchor, mark], ' '));
      if (path.length > 2) yield* paths.map((tail) => joined([anchor, tail], ' '));
      yield joined([anchor, ...path], ' > ');
    }
    path.unshift(stepTo(above));
    paths.push(joined(path, ' > '));
  }
  yield* paths;
  const whole = joined(path, ' > ').css;
  yield bare(hostOf(element) ? `:host > ${whole}` : whole.replace(/^[^ ]+/, ':root'));
}

function selectorOf(element: Element, marks: (element: Element) => Selector[]): Selector | undefined {
  const outer = hostOf(element);
  const host = outer ? selectorOf(outer, marks) : null;
  if (host === undefined) return undefined;
  for (const candidate of candidatesFor(element, marks))
    if (isOnly(candidate, element)) return joined(host ? [host, candidate] : [candidate], SEPARATOR);
  return undefined;
}

/** The most readable selector. If it holds text of the page, one that holds none follows. */
export function selectorsFor(element: Element): Selector[] {
  const best = selectorOf(element, marksOf);
  const plain = best?.texts.length === 0 ? undefined : selectorOf(element, () => []);
  return [best, plain].filter((selector) => selector !== undefined);
}
