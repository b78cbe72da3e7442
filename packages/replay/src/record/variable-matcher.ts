// Works out which variable holds each value that the agent entered.

import { fillForTyping, isSecret, placeholder, type Redactor, reveal, type Variables } from '@engram/base';
import { holdsTyped } from '@engram/protocol';
import { digest, spelledAlike, words } from '@engram/protocol/text';
import { isPossibleSecretName } from '@engram/protocol/words';
import { isBoolean } from '../program/conditions.js';
import { formsOf } from '../program/transforms.js';
import type { PlainValues } from '../trace/stored-target.js';
import { isGiven } from '../trace/trace.js';
import { alphanumeric, freeName, MIN_DISTINCTIVE_LENGTH, withoutSeparators } from '../trace/values.js';
import { type DraftStep, UnrepeatableError } from './draft.js';

const WORDS_IN_A_NAME = 3;
/** Why it is not known what another value of a variable would change. Each is stored with its variable. */
export const UNEXPLAINED = {
  unused: 'it matched nothing that the agent did',
  short: 'its value was too short to be told from chance',
  shared: 'another variable had the same value',
  doubtful: 'its value also turned up in another form, or perhaps by chance',
  looked: 'the agent opened an address that it may have found with that value',
  reordered: 'the agent used the items in another order',
  specific: 'an element could be told from others only for that value',
};

export const isUnused = (why: string): boolean => why === UNEXPLAINED.unused || why === UNEXPLAINED.short;

const wordsOfName = (name: string): string[] => words(name.replace(/([a-z])([A-Z])|[_.-]/g, '$1 $2'));

/** Whether a variable's name has a word in common with a text. */
export function sharesWord(name: string, text: string): boolean {
  return wordsOfName(name).some((word) => wordsOfName(text).includes(word));
}

/** The words of a field's label that can go into a variable's name. */
export function wordsForName(label: string): string[] {
  return words(label)
    .map(alphanumeric)
    .filter((word) => /^\p{L}/u.test(word))
    .slice(0, WORDS_IN_A_NAME);
}

function labelOf({ element }: DraftStep): string {
  return `${element?.target.name ?? ''} ${element?.target.look?.field ?? ''}`;
}

/** Whether a field's text is the value, allowing for the separators that an input mask adds. */
function equalsMasked(value: string, text: string): boolean {
  return (
    value === text ||
    (alphanumeric(value).length >= MIN_DISTINCTIVE_LENGTH &&
      text === text.trim() &&
      holdsTyped(value, { value: text, exact: digest(text), bare: '' }))
  );
}

export class VariableMatcher {
  /** Plain variables, and the ids that the run itself has produced. */
  readonly plain = new Map<string, string>();
  /** Variables that the trace will need, though the caller gave none. */
  readonly required: string[] = [];
  protected readonly secrets = new Map<string, string>();
  readonly #functions: string[] = [];
  protected readonly unexplained = new Map<string, string>();
  protected readonly variables: Variables;
  protected readonly redactor: Redactor;
  protected readonly entries: DraftStep[];

  constructor(variables: Variables, drafts: DraftStep[], redactor: Redactor) {
    this.variables = variables;
    this.redactor = redactor;
    this.entries = drafts.filter(({ action }) => action === 'fill' || action === 'select');
    for (const [name, variable] of Object.entries(variables)) {
      const source = isSecret(variable) ? reveal(variable) : variable;
      if (typeof source === 'function') this.#functions.push(name);
      else (isSecret(variable) ? this.secrets : this.plain).set(name, String(source));
    }
  }

  /** Works out which variable holds each secret that was typed, and what each function gave. Call it first. */
  async identify(): Promise<void> {
    for (const { sources = [], values = [] } of this.entries) {
      for (const [index, name] of sources.entries())
        if (name !== undefined) this.#takeSecret(name, values[index] ?? '');
    }
    const isOpen = (draft: DraftStep): boolean =>
      !draft.sources?.[0] && Boolean(draft.values?.[0]) && !this.variableFor(this.secrets, draft);
    for (const draft of this.entries.filter(({ secret }) => secret)) {
      const name = isOpen(draft) && this.variableFor(this.plain, draft);
      if (name) this.#takeSecret(name, this.plain.get(name) as string);
    }
    for (const name of this.#functions.filter((each) => !this.secrets.has(each))) {
      const open = this.entries.filter((draft) => isOpen(draft) && !this.variableFor(this.plain, draft));
      if (open.length > 0) this.#takeSecret(name, await this.#suppliedBy(name, open));
    }
  }

  /** Forgets what an earlier compilation has found. Booleans and blanks are never typed, so they may well be equal. */
  reset(): void {
    this.unexplained.clear();
    for (const name of this.plain.keys()) if (!isGiven(name)) this.plain.delete(name);
    const typed = [...this.plain].filter(
      ([name, value]) =>
        value !== '' &&
        (!isBoolean(this.variables[name]) || this.entries.some(({ values }) => values?.includes(value))),
    );
    for (const [name, value] of typed)
      if (typed.some(([other, text]) => other !== name && text === value))
        this.unexplained.set(name, UNEXPLAINED.shared);
  }

  /** The secret that these texts spell when they are put together, as with a card number in four fields. */
  secretSpelledBy(texts: string[]): string | undefined {
    return [...this.secrets].find(([, value]) => withoutSeparators(value) === texts.join(''))?.[0];
  }

  /** The variable whose value is the whole entered text. Of several, the one that is named like the field wins. */
  protected variableFor(
    among: PlainValues,
    draft: DraftStep,
    forms = draft.values?.slice(0, 1) ?? [],
  ): string | undefined {
    // A form that can be made of the value is typed as that, since the agent may have made it, and no mask.
    const isTyped = (value: string, text: string): boolean =>
      equalsMasked(value, text) &&
      (among !== this.plain || Boolean(draft.secret) || !formsOf(value).some((form) => form.text === text));
    const holds = (value: string): boolean =>
      value !== '' &&
      forms.some((text) => (draft.action === 'select' ? spelledAlike(value, text) : isTyped(value, text)));
    const names = [...among].flatMap(([name, value]) => (holds(value) ? name : []));
    const rank = (name: string): number =>
      Number(among.get(name) === forms[0]) * 4 +
      Number(sharesWord(name, labelOf(draft))) * 2 +
      Number(isPossibleSecretName(name) === Boolean(draft.secret));
    const [name] = names.sort((a, b) => rank(b) - rank(a));
    const value = name === undefined ? undefined : this.plain.get(name);
    if (name === undefined || value === undefined || value.length >= MIN_DISTINCTIVE_LENGTH) return name;
    // A short value such as 1 that also went into another field may be the agent's own constant.
    const rivals = this.entries.filter((other) => labelOf(other) !== labelOf(draft) && other.values?.includes(value));
    if (rivals.length === 0 || sharesWord(name, labelOf(draft))) return name;
    if (!rivals.some((other) => sharesWord(name, labelOf(other)))) this.unexplained.set(name, UNEXPLAINED.doubtful);
    return undefined;
  }

  /** An emptied field follows a blank variable only if that is named like it. */
  protected blankFor(draft: DraftStep): string | undefined {
    const [name, other] = [...this.plain].flatMap(([each, value]) =>
      value === '' && sharesWord(each, labelOf(draft)) ? each : [],
    );
    return other === undefined ? name : undefined;
  }

  /** What a function variable gave. It may give another value each time, so it is called only if the fields do not tell. */
  async #suppliedBy(name: string, open: DraftStep[]): Promise<string> {
    const textOf = (drafts: DraftStep[]): string | undefined =>
      new Set(drafts.map(({ values }) => values?.[0])).size === 1 ? drafts[0]?.values?.[0] : undefined;
    const secrets = open.filter(({ secret }) => secret);
    const digits =
      secrets.length > 1 && secrets.every(({ values }) => values?.[0]?.length === 1)
        ? secrets.map(({ values }) => values?.[0]).join('')
        : undefined;
    const known =
      digits ??
      textOf(open.filter((draft) => sharesWord(name, labelOf(draft)))) ??
      textOf(secrets.filter(({ element }) => element?.target.look?.type !== 'password'));
    if (known !== undefined) return known;
    const { text } = await fillForTyping(placeholder(name), this.variables, this.redactor);
    const shapeOf = (value = ''): string => value.replace(/\d/g, '0').replace(/\p{L}/gu, 'a');
    const alike = open.filter(({ values }) => /\d/.test(text) && shapeOf(values?.[0]) === shapeOf(text));
    const typed = open.some(({ values }) => equalsMasked(text, values?.[0] ?? ''))
      ? text
      : (textOf(secrets) ?? textOf(alike));
    if (typed !== undefined) return typed;
    // Any of the texts may be the function's, so all are masked.
    for (const { values = [] } of open) this.redactor.add(values[0] ?? '');
    throw new UnrepeatableError(
      `nothing that it typed is known to be what the function "${name}" gives. Type it with page.act, or name the variable after its field`,
    );
  }

  #takeSecret(name: string, value: string): void {
    if (!Object.hasOwn(this.variables, name) && !this.required.includes(name)) this.required.push(name);
    this.plain.delete(name);
    this.secrets.set(name, value);
    if (!this.#functions.includes(name) || value.length >= MIN_DISTINCTIVE_LENGTH) this.redactor.add(value);
  }

  /** Declares a new variable, named after the field, for a secret or a file that cannot be stored. */
  protected requireVariable({ element, action }: DraftStep, text: string): string {
    const camelCase = wordsForName(element?.target.name ?? '')
      .map((word, index) => (index === 0 ? word : word.replace(/^./u, (first) => first.toUpperCase())))
      .join('');
    const stem = camelCase || (action === 'upload' ? 'file' : 'secret');
    const name = freeName(stem, (each) => Object.hasOwn(this.variables, each) || this.secrets.has(each));
    if (action !== 'upload') this.#takeSecret(name, text);
    else if (!this.required.includes(name)) this.required.push(name);
    return name;
  }
}
