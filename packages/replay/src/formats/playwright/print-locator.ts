// Prints a locator tree as Playwright source. Its locators are strict, so several matches fail as they do in Engram.
import type { TwinTrait } from '@engram/protocol';
import {
  type LocatorTree,
  markupCss,
  patternCss,
  type Scope,
  type ScopeKey,
  type Selector,
  type TextMatch,
} from '@engram/protocol/locator';
import type { ExportContext } from '../export-context.js';
import { UnsupportedStep } from '../warnings.js';
import type { Preamble } from './preamble.js';
import { expression, string } from './source.js';

/** Each trait of a twin as the injected script reads it, in source that runs in the page. */
const TRAITS: Record<Exclude<TwinTrait, 'id' | 'testId'>, string> = {
  href: "(each.getAttribute('href')?.trim().startsWith('#') ? each.getAttribute('href').trim() : each.origin === location.origin ? each.href.slice(each.origin.length) : each.href)",
  src: "each.src?.replace(/^https?:\\/\\/[^/]+/, '')",
  field:
    "each.getAttribute('name') + (each.matches('[type=checkbox][value], [type=radio][value]') ? '=' + each.value : '')",
  form: "['action', 'id', 'name'].map((name) => each.closest('form')?.getAttribute(name)).find((text) => text != null)",
  shown:
    "([...each.querySelectorAll('[class*=material-icons], [class*=material-symbols]')].reduce((text, icon) => text.replace(icon.innerText, ''), each.innerText ?? '').trim() ? 'words' : 'picture')",
  document: 'each.contentDocument?.title',
};

export class LocatorPrinter {
  readonly #context: ExportContext;
  readonly #preamble: Preamble;
  readonly #counts = new Map<string, number>();
  readonly #declarations: string[] = [];

  constructor(context: ExportContext, preamble: Preamble) {
    this.#context = context;
    this.#preamble = preamble;
  }

  /** The lines that must come before the locators printed since the last call. */
  takeDeclarations(): string[] {
    return this.#declarations.splice(0);
  }

  print(page: string, { parent, scopes, selectors: [selector], pick }: LocatorTree): string {
    const root = parent ? this.#declare('frame', `${this.print(page, parent)}.contentFrame()`) : page;
    if (!selector) throw new UnsupportedStep('has an element with no accessible name, and no lasting id');
    const own = this.#selector(root, selector);
    let [within, conditions] = [root, ''];
    for (const scope of scopes) {
      within = this.#scope(root, within, scope, `${root}.${own}`);
      if (scope.kind === 'item' && !scope.nested) conditions += `.and(${this.#preamble.call('ownPart', within)})`;
    }
    // A section may have no box of its own, and the element may then be one of its parts.
    const isPart = scopes.at(-1)?.kind === 'section';
    const matches =
      (isPart ? this.#preamble.call('inside', within, `${root}.${own}`) : `${within}.${own}`) + conditions;
    if (!pick) return matches;
    if (pick.by === 'order') this.#context.warn('tells its element from its twins only by their order');
    if (pick.by !== 'trait') return `${matches}.nth(${pick.index})`;
    if (pick.css) return `${matches}.and(${root}.locator(${string(pick.css)}))`;
    if (!Object.hasOwn(TRAITS, pick.trait))
      throw new UnsupportedStep('tells its element from its twins in a way that no locator can');
    const read = `(all) => all.map((each) => ${TRAITS[pick.trait as keyof typeof TRAITS]})`;
    return this.#declare('chosen', `await ${this.#preamble.call('oneOf', matches, read, string(pick.value))}`);
  }

  #declare(stem: string, value: string): string {
    const count = (this.#counts.get(stem) ?? 0) + 1;
    const name = count > 1 ? `${stem}${count}` : stem;
    this.#counts.set(stem, count);
    this.#declarations.push(`const ${name} = ${value};`);
    return name;
  }

  #text({ text }: TextMatch): string {
    return expression(this.#context.pieces(text));
  }

  #matcher(match: TextMatch): string {
    return match.loose ? this.#preamble.call('loosely', this.#text(match)) : this.#text(match);
  }

  #getBy(method: string, name: TextMatch): string {
    return `${method}(${this.#matcher(name)}${name.loose ? '' : ', { exact: true }'})`;
  }

  /** A method call, without its receiver. Only a grid's column has `where`, and an export refuses that. */
  #selector(root: string, selector: Selector): string {
    const filters = (selector.hasText ?? []).map(
      (text) => `.filter({ has: ${root}.${this.#getBy('getByText', text)} })`,
    );
    return this.#query(selector) + filters.join('');
  }

  #query(selector: Selector): string {
    switch (selector.by) {
      case 'role': {
        const { role, pattern, name } = selector;
        if (pattern) return `getByRole(${string(role)}, { name: new RegExp(${string(pattern)}) })`;
        if (!name?.text) return `getByRole(${string(role)})`;
        return `getByRole(${string(role)}, { name: ${this.#matcher(name)}${name.loose ? '' : ', exact: true'} })`;
      }
      case 'label':
        return this.#getBy('getByLabel', selector.name);
      case 'text':
        return `${this.#getBy('getByText', selector.name)}.filter({ visible: true })`;
      case 'alt':
        return this.#getBy('getByAltText', selector.name);
      case 'frame':
        return `locator(${this.#preamble.call('frameNamed', this.#text(selector.name))})`;
      case 'css':
        return `locator(${string(selector.css)})`;
      case 'xpath':
        return `locator(${string(`xpath=${selector.xpath}`)})`;
    }
  }

  /** The element that shows a key, in the kind of element that showed it before. */
  #key(root: string, within: string, key: ScopeKey): string {
    const text = key.part
      ? this.#preamble.call('partly', this.#text(key), this.#text({ text: key.part }))
      : this.#matcher(key);
    const shown = this.#preamble.call('showing', within, text);
    return key.element ? `${shown}.and(${root}.locator(${string(`:scope, ${patternCss(key.element)}`)}))` : shown;
  }

  #scope(root: string, within: string, scope: Scope, element: string): string {
    const preamble = this.#preamble;
    if (scope.kind === 'selector') return `${within}.${this.#selector(root, scope.selector)}`;
    if (scope.kind === 'dialog')
      return this.#declare(
        'modal',
        preamble.call('dialog', root, ...(scope.title ? [this.#matcher(scope.title)] : [])),
      );
    const cellOf = ({ column }: ScopeKey): string =>
      scope.kind === 'row' && column ? `await ${preamble.call('column', root, string(column))}` : root;
    const keys = scope.keys.map((key) => this.#key(root, cellOf(key), key));
    if (!('title' in scope)) {
      const all = scope.kind === 'row' ? `${root}.getByRole('row')` : `${root}.locator(${string(markupCss('item'))})`;
      const record = preamble.call('innermost', all + keys.map((key) => `.filter({ has: ${key} })`).join(''));
      return this.#declare(scope.kind, within === root ? record : `${within}.locator(${record})`);
    }
    const title =
      scope.kind === 'section'
        ? preamble.call('heading', within, this.#text(scope.title))
        : this.#key(root, within, scope.title);
    return this.#declare(scope.kind, `await ${preamble.call('ownerOf', title, element, ...keys)}`);
  }
}
