// A target as Playwright's locators. They are strict, so several matches fail as they do in Engram.

import type { Owner, Target, TwinTrait } from '@engram/protocol';
import { escaped as escapeRegExp, LONGEST_PATTERN } from '@engram/protocol/text';
import { having, markupOf, twinMarkupOf } from '../markup.js';
import { bindingOwners, LANDMARKS, type Outgoing } from '../outgoing.js';
import { UnsupportedStep } from '../warnings.js';
import type { FunctionName } from './preamble.js';
import { expression, string } from './source.js';

const ANY_COUNT = '(?: ?[(\\[]\\d.*[)\\]])?';
const SIMPLE_MARK = /^[a-z][\w-]*(?:\.[a-z_][\w-]*)*$/i;

/** Each trait as the runtime reads it, in source that runs in the page. */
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

export class Locators {
  /** The script's own functions that have been called. */
  readonly called = new Set<FunctionName>();
  readonly #outgoing: Outgoing;
  readonly #counts = new Map<string, number>();
  #declarations: string[] = [];

  constructor(outgoing: Outgoing) {
    this.#outgoing = outgoing;
  }

  call(name: FunctionName, ...args: string[]): string {
    this.called.add(name);
    if (name === 'column' || name === 'heading') this.called.add('loosely');
    if (name === 'shown' || this.called.has('loosely')) this.called.add('literally');
    return `${name}(${args.join(', ')})`;
  }

  text(template: string): string {
    return expression(this.#outgoing.pieces(template));
  }

  /** The lines that must come before the locators made since the last call. */
  takeDeclarations(): string[] {
    const declarations = this.#declarations;
    this.#declarations = [];
    return declarations;
  }

  for(page: string, { frames = [], ...target }: Target): string {
    const root = frames.reduce(
      (outer, frame) => this.#declare('frame', `${this.for(outer, frame)}.contentFrame()`),
      page,
    );
    const own = this.#own(root, target);
    const scope = bindingOwners(target).reduce(
      (outer, owner) => this.#owner(root, outer, owner, `${root}.${own}`),
      root,
    );
    const { place, twin } = target;
    if (place) return `${scope}.${own}.nth(${place.index})`;
    if (!twin) return `${scope}.${own}`;
    const markup = twinMarkupOf(target);
    if (markup) return `${scope}.${own}.and(${root}.locator(${string(markup)}))`;
    if ('attribute' in twin) {
      if (!Object.hasOwn(TRAITS, twin.attribute))
        throw new UnsupportedStep('tells its element from its twins in a way that no locator can');
      const trait = TRAITS[twin.attribute as keyof typeof TRAITS];
      const read = `(all) => all.map((each) => ${trait})`;
      return this.#declare('chosen', `await ${this.call('oneOf', `${scope}.${own}`, read, string(twin.value))}`);
    }
    this.#outgoing.remark('tells its element from its twins only by their order');
    return `${scope}.${own}.nth(${twin.index})`;
  }

  #declare(stem: string, value: string): string {
    const count = (this.#counts.get(stem) ?? 0) + 1;
    const name = count > 1 ? `${stem}${count}` : stem;
    this.#counts.set(stem, count);
    this.#declarations.push(`const ${name} = ${value};`);
    return name;
  }

  #showing(text: string, loose: boolean | undefined, method = 'getByText'): string {
    return `${method}(${loose ? this.call('loosely', this.text(text)) : `${this.text(text)}, { exact: true }`})`;
  }

  /** The options of `getByRole` that name it. A count after its name, as in "Inbox (3)", may change. */
  #naming({ name, loose, look }: Target): string {
    if (look?.stem && name.length <= LONGEST_PATTERN && !name.includes('{{') && name.startsWith(look.stem))
      return `name: new RegExp(${string(`^${escapeRegExp(look.stem)}${ANY_COUNT}$`)})`;
    return loose ? `name: ${this.call('loosely', this.text(name))}` : `name: ${this.text(name)}, exact: true`;
  }

  #own(root: string, target: Target): string {
    const { role, name, loose, look } = target;
    const markup = markupOf(target);
    if (role === 'iframe') {
      const byName = ['title', 'name', 'aria-label', 'id'].map((each) => `iframe${having(each, name)}`);
      return `locator(${string(markup ?? (name && !name.includes('{{') ? byName.join(', ') : 'iframe'))})`;
    }
    if (role === 'text' || look?.tag === 'summary') {
      if (look?.tag === 'img' && !look.informal) return this.#showing(name, loose, 'getByAltText');
      if (!look?.picture) return `${this.#showing(name, loose)}.filter({ visible: true })`;
    } else if (name === '') return role === 'file' ? `locator('input[type=file]')` : `getByRole(${string(role)})`;
    else if (!look?.informal) {
      if (role === 'file' || (role === 'textbox' && look && !/^(?:input|textarea)$/.test(look.tag)))
        return this.#showing(name, loose, 'getByLabel');
      return `getByRole(${string(role)}, { ${this.#naming(target)} })`;
    }
    if (markup && !name.includes('{{')) return `locator(${string(markup)})`;
    if (!look?.picture && /^(?:button|link|tab|menuitem|option|treeitem)$/.test(role))
      return `getByRole(${string(role)}).filter({ has: ${root}.${this.#showing(name, loose)} })`;
    if (/^(?:checkbox|radio)$/.test(role) && target.owners.some(({ binds }) => binds))
      return `getByRole(${string(role)})`;
    throw new UnsupportedStep('has an element with no accessible name, and no lasting id');
  }

  #owner(root: string, outer: string, { kind, keys }: Owner, element: string): string {
    const [first, ...rest] = keys;
    const holding = (some: Owner['keys']): string =>
      some
        .map(({ text, column, loose }) => {
          const cell = kind === 'row' && column ? `(await ${this.call('column', root, string(column))})` : root;
          return `.filter({ has: ${cell}.${this.#showing(text, loose)} })`;
        })
        .join('');
    if (kind === 'dialog' || !first)
      return this.#declare('modal', this.call('dialog', root, ...(first ? [this.text(first.text)] : [])));
    if (kind === 'row') return this.#declare('row', `${outer}.getByRole('row')${holding(keys)}`);
    if (kind === 'item') return this.#declare('item', `${outer}.getByRole('listitem')${holding(keys)}`);
    if (kind === 'landmark' && LANDMARKS.test(first.text)) return `${outer}.getByRole(${string(first.text)})`;
    const shown = `${outer}.${this.#showing(first.text, first.loose)}`;
    const title =
      kind === 'section' || kind === 'landmark'
        ? this.call('heading', outer, this.text(first.text))
        : first.mark && SIMPLE_MARK.test(first.mark)
          ? `${shown}.and(${root}.locator(${string(first.mark)}))`
          : shown;
    const box = `await ${this.call('ownerOf', title, element)}`;
    return this.#declare(kind === 'landmark' ? 'region' : kind, rest.length > 0 ? `(${box})${holding(rest)}` : box);
  }
}
