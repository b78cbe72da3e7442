// Finds a run's variables in what the agent typed, chose, opened and clicked.
import { basename, resolve } from 'node:path';
import {
  fillForTyping,
  isSecret,
  literal,
  placeholder,
  placeholdersIn,
  plainText,
  type Redactor,
  reveal,
  type Variables,
} from '@engram/base';
import {
  digest,
  holdsTyped,
  isRecordKind,
  mentions,
  namingParams,
  spelledAlike,
  type Target,
  templated,
  words,
} from '@engram/dom';
import { formOf, type Params } from '../trace/forms.js';
import { sha } from '../trace/library.js';
import { type Declared, type Form, isCaptured, type TraceStep, variablesIn } from '../trace/trace.js';
import { type Draft, Inexpressible } from './draft.js';

/** A shorter value turns up anywhere by chance. */
const SHORTEST_TELLING = 3;
const NAMES_AN_ID = /(?:^|[\s_-])(?:id|no|num|number|day|page)$|[a-z](?:Id|No|Number)$/;
const NAMES_A_SECRET = /pass|pw|secret|pin|code|token|otp|key|card|cvc|cvv/i;
const WHY = {
  unused: 'it matched nothing that the agent did',
  shared: 'another variable had the same value',
  doubtful: 'its value also turned up in another form, or perhaps by chance',
  specific: 'an element could be told from others only for that value',
};

const bare = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
const wordsOfName = (name: string): string[] => words(name.replace(/([a-z])([A-Z])|[_.-]/g, '$1 $2'));

/** Whether a variable's name has a word in common with a text. */
function suits(name: string, text: string): boolean {
  return wordsOfName(name).some((word) => wordsOfName(text).includes(word));
}

function labelOf({ element }: Draft): string {
  return `${element?.target.name ?? ''} ${element?.target.look?.field ?? ''}`;
}

/** A mask may have dressed the value up. */
function isDressed(value: string, text: string): boolean {
  return (
    value === text ||
    (bare(value).length >= SHORTEST_TELLING && holdsTyped(value, { value: text, exact: digest(text), bare: '' }))
  );
}

/** The texts by which the page should know an element's owner. */
export function givenTexts(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, variable]) => {
    const text = plainText(variable)?.trim();
    return text && typeof variable !== 'boolean' && (text.length >= SHORTEST_TELLING || NAMES_AN_ID.test(name))
      ? text
      : [];
  });
}

export class Parameters {
  /** Plain variables, and the ids that the run itself has produced. */
  readonly plain = new Map<string, string>();
  /** Variables that the trace will need, though the caller gave none. */
  readonly asked: string[] = [];
  readonly #secrets = new Map<string, string>();
  readonly #functions: string[] = [];
  readonly #pins = new Map<string, string>();
  readonly #variables: Variables;
  readonly #redactor: Redactor;
  readonly #entries: Draft[];

  constructor(variables: Variables, drafts: Draft[], redactor: Redactor) {
    this.#variables = variables;
    this.#redactor = redactor;
    this.#entries = drafts.filter(({ action }) => action === 'fill' || action === 'select');
    for (const [name, variable] of Object.entries(variables)) {
      const source = isSecret(variable) ? reveal(variable) : variable;
      if (typeof source === 'function') this.#functions.push(name);
      else (isSecret(variable) ? this.#secrets : this.plain).set(name, String(source));
    }
  }

  /** Works out which variable holds each secret that was typed, and what each function gave. Call it first. */
  async identify(): Promise<void> {
    for (const { sources = [], values = [] } of this.#entries) {
      for (const [index, name] of sources.entries())
        if (name !== undefined) this.#takeSecret(name, values[index] ?? '');
    }
    const isOpen = (draft: Draft): boolean =>
      !draft.sources?.[0] && Boolean(draft.values?.[0]) && !this.#holder(this.#secrets, draft);
    for (const draft of this.#entries.filter(({ secret }) => secret)) {
      const name = isOpen(draft) && this.#holder(this.plain, draft);
      if (name) this.#takeSecret(name, this.plain.get(name) as string);
    }
    for (const name of this.#functions.filter((each) => !this.#secrets.has(each))) {
      const open = this.#entries.filter((draft) => isOpen(draft) && !this.#holder(this.plain, draft));
      if (open.length > 0) this.#takeSecret(name, await this.#suppliedBy(name, open));
    }
    for (const [name, value] of this.plain) {
      if ([...this.plain].some(([other, text]) => other !== name && text === value)) this.#pins.set(name, WHY.shared);
    }
  }

  /** The templates of what a step entered. */
  entered(draft: Draft, files: string[]): string[] {
    const { action, values = [], codes = [], sources = [] } = draft;
    return values.map((text, index) => {
      const source = sources[index];
      if (source !== undefined) return placeholder(source);
      if (action === 'upload') return this.#file(text, files, draft);
      if (action !== 'fill' && action !== 'select') return literal(text);
      const [first, second] = draft.secret ? [this.#secrets, new Map()] : [this.plain, this.#secrets];
      const forms = [text, ...(codes[index] ? [codes[index]] : [])];
      const whole = this.#holder(first, draft, forms) ?? this.#holder(second, draft, forms);
      if (whole) return placeholder(whole);
      if (draft.secret && text !== '') return placeholder(this.#ask(draft, text));
      return action === 'fill' ? this.typed(text) : this.named(text);
    });
  }

  /** The secret that these texts spell when they are put together, as with a card number in four fields. */
  spelt(texts: string[]): string | undefined {
    return [...this.#secrets].find(([, value]) => value === texts.join(''))?.[0];
  }

  /** Text that is to be typed again, and so must come out exactly. */
  typed(text: string): string {
    const whole = [...this.plain, ...this.#secrets].find(
      ([, value]) => value === text && value.length >= SHORTEST_TELLING,
    );
    if (whole) return placeholder(whole[0]);
    const { text: template, loose } = templated(text, new Map([...this.#secrets, ...this.#telling('')]));
    const exact =
      !loose &&
      template.replace(
        /\{\{\{\{|\{\{(.*?)\}\}/g,
        (_, name) => this.plain.get(name) ?? this.#secrets.get(name) ?? '{{',
      ) === text;
    const result = exact ? template : literal(text);
    const rest = result.replace(/\{\{.*?\}\}/g, ' ');
    if (this.#redactor.finds(rest)) throw new Inexpressible('it entered a secret in a form that no variable has');
    // A text that was made from a value would go stale with it.
    for (const [name, value] of this.plain) {
      const [part, all] = [bare(rest), bare(value)].sort((a, b) => a.length - b.length) as [string, string];
      if (part.length >= SHORTEST_TELLING && all.includes(part)) this.#pins.set(name, WHY.doubtful);
    }
    return result;
  }

  /** Text that the page shows. */
  named(text: string): string {
    return this.#redactor.text(templated(text, this.#telling(text)).text);
  }

  /** One segment or value of an address that the agent opened. `before` is the word that precedes it. */
  inAddress(text: string, before: string): string {
    if (text === '') return '';
    const equal = [...this.plain].filter(([, value]) => value === text).map(([name]) => name);
    const fitting = equal.find(
      (name) =>
        text.length >= SHORTEST_TELLING ||
        isCaptured(name) ||
        NAMES_AN_ID.test(name) ||
        suits(name, before) ||
        suits(name, before.replace(/s$/, '')),
    );
    if (fitting) return placeholder(fitting);
    for (const name of equal) this.#pins.set(name, WHY.doubtful);
    if (/^\w+:\/\//.test(text) && before === '') return literal(text);
    const whole = [...this.#secrets].find(([, value]) => value === text);
    if (whole) return placeholder(whole[0]);
    // The words of an address are mostly the site's own, and a value's likeness to one is chance.
    return [...this.plain.values()].some(
      (value) => value.length >= SHORTEST_TELLING && bare(text).includes(bare(value)),
    ) || this.#redactor.finds(text)
      ? this.typed(text)
      : literal(text);
  }

  /** The stored form of a step's element. */
  form(seen: Target, draft: Draft): Form {
    const texts = seen.owners.flatMap(({ keys }) => keys.flatMap(({ text, column = '' }) => [text, column]));
    const params = new Map(this.#telling(`${seen.name} ${texts.join(' ')}`));
    // A field is not named after what goes into it, and a password that is the word "password" does not hide it.
    const isEntry = this.#entries.includes(draft);
    for (const [name, value] of params)
      if (isEntry && draft.values?.includes(value) && !texts.some((text) => mentions(text, value))) params.delete(name);
    const isLabel = (secret: string): boolean =>
      /^\p{L}{1,10}$/u.test(secret) && (isEntry || !this.#wasTypedBefore(draft, secret) || NAMES_A_SECRET.test(secret));
    const form = formOf(seen, params, this.#redactor.except(isLabel));
    if (!form) throw new Inexpressible('it acted on an element that is known only by a secret');
    const { specific, ...stored } = form;
    const follows = namingParams([stored]);
    for (const name of specific ? follows : []) this.#pins.set(name, WHY.specific);
    this.#doubt(stored.target, follows);
    return stored;
  }

  /** Every variable that the trace knows of. Those that its steps do not follow are pinned. */
  declared(steps: TraceStep[], start: string, inherited: Declared[]): Declared[] {
    const used = [...variablesIn(steps), ...placeholdersIn(start)];
    return [...new Set([...Object.keys(this.#variables), ...used])].flatMap((name): Declared | [] => {
      const old = inherited.find((each) => each.name === name);
      const value = this.plain.get(name);
      if (value === undefined || old?.secret) return used.includes(name) ? { name, secret: true } : [];
      const why =
        this.#pins.get(name) ??
        (used.includes(name) ? (old?.pin?.why === WHY.unused ? undefined : old?.pin?.why) : WHY.unused);
      return { name, pin: why === undefined ? undefined : { digest: sha(value), why } };
    });
  }

  #wasTypedBefore({ at }: Draft, secret: string): boolean {
    return this.#entries.some((entry) => entry.at < at && entry.values?.includes(secret));
  }

  /** The plain values that mean something where they stand in this text. */
  #telling(text: string): Params {
    const tells = ([name, value]: [string, string]): boolean =>
      typeof this.#variables[name] !== 'boolean' &&
      (value.length >= SHORTEST_TELLING ||
        (text !== '' && (NAMES_AN_ID.test(name) || suits(name, text)) && !this.#isEntered(value)));
    return new Map([...this.plain].filter(tells));
  }

  #isEntered(value: string): boolean {
    return this.#entries.some(({ values }) => values?.includes(value));
  }

  #doubt({ name: called, owners, look }: Target, follows: string[]): void {
    const keys = owners.flatMap(({ kind, binds, keys: all }) =>
      binds && isRecordKind(kind) ? all.map(({ text }) => text) : [],
    );
    for (const [name, value] of this.plain) {
      const isReworded = (text: string): boolean =>
        words(value).length > 1 && words(value).every((word) => words(text).includes(word));
      // A menu's link may be called what an option is, and another option must not lead through another link.
      const isMenuNamesake =
        look?.zone === 'around' &&
        placeholdersIn(called).includes(name) &&
        this.#entries.some((entry) => entry.action === 'select' && entry.values?.includes(value));
      if (isMenuNamesake || (!follows.includes(name) && [called, ...keys].some(isReworded)))
        this.#pins.set(name, WHY.doubtful);
    }
  }

  /** The variable that holds all of what was entered. Of several, the one that is named like the field. */
  #holder(among: Params, draft: Draft, forms = draft.values?.slice(0, 1) ?? []): string | undefined {
    const holds = (value: string): boolean =>
      value !== '' &&
      forms.some((text) => (draft.action === 'select' ? spelledAlike(value, text) : isDressed(value, text)));
    const names = [...among].flatMap(([name, value]) => (holds(value) ? name : []));
    const rank = (name: string): number =>
      Number(among.get(name) === forms[0]) * 4 +
      Number(suits(name, labelOf(draft))) * 2 +
      Number(NAMES_A_SECRET.test(name) === Boolean(draft.secret));
    const [name] = names.sort((a, b) => rank(b) - rank(a));
    const value = name === undefined ? undefined : this.plain.get(name);
    if (name === undefined || value === undefined || value.length >= SHORTEST_TELLING) return name;
    // A 1 in a second field may be the agent's own.
    const rivals = this.#entries.filter((other) => labelOf(other) !== labelOf(draft) && other.values?.includes(value));
    if (rivals.length === 0 || suits(name, labelOf(draft))) return name;
    if (!rivals.some((other) => suits(name, labelOf(other)))) this.#pins.set(name, WHY.doubtful);
    return undefined;
  }

  /** A function may give another value each time, so it is called only if the fields leave a doubt. */
  async #suppliedBy(name: string, open: Draft[]): Promise<string> {
    const textOf = (drafts: Draft[]): string | undefined =>
      new Set(drafts.map(({ values }) => values?.[0])).size === 1 ? drafts[0]?.values?.[0] : undefined;
    const secrets = open.filter(({ secret }) => secret);
    const digits =
      secrets.length > 1 && secrets.every(({ values }) => values?.[0]?.length === 1)
        ? secrets.map(({ values }) => values?.[0]).join('')
        : undefined;
    const known =
      digits ??
      textOf(open.filter((draft) => suits(name, labelOf(draft)))) ??
      textOf(secrets.filter(({ element }) => element?.target.look?.type !== 'password'));
    if (known !== undefined) return known;
    const { text } = await fillForTyping(placeholder(name), this.#variables, this.#redactor);
    const typed = open.some(({ values }) => isDressed(text, values?.[0] ?? '')) ? text : textOf(secrets);
    if (typed === undefined)
      throw new Inexpressible(`nothing that it typed is known to be what the function "${name}" gives`);
    return typed;
  }

  #takeSecret(name: string, value: string): void {
    if (!Object.hasOwn(this.#variables, name) && !this.asked.includes(name)) this.asked.push(name);
    this.plain.delete(name);
    this.#secrets.set(name, value);
    if (!this.#functions.includes(name) || value.length >= SHORTEST_TELLING) this.#redactor.add(value);
  }

  /** Names a value that cannot be stored, after its field. */
  #ask({ element, action }: Draft, text: string): string {
    const called = words(element?.target.name ?? '')
      .map(bare)
      .filter((word) => /^\p{L}/u.test(word))
      .slice(0, 3);
    const stem =
      called
        .map((word, index) => (index === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase())))
        .join('') || (action === 'upload' ? 'file' : 'secret');
    let name = stem;
    for (let count = 2; Object.hasOwn(this.#variables, name) || this.#secrets.has(name); count++)
      name = `${stem}${count}`;
    if (action === 'upload') this.asked.push(name);
    else this.#takeSecret(name, text);
    return name;
  }

  /** A page is told only a file's name. Its path is a variable's, or one that the agent gave the browser. */
  #file(text: string, files: string[], draft: Draft): string {
    const named = [...this.plain].find(
      ([, value]) => value !== '' && (resolve(value) === text || basename(value) === text),
    );
    if (named) return placeholder(named[0]);
    const path = text === basename(text) ? files.findLast((each) => basename(each) === text) : text;
    return path ? literal(path) : placeholder(this.#ask(draft, text));
  }
}
