// Finds a run's variables in what the agent typed, chose, opened and clicked.
import { basename, resolve } from 'node:path';
import { fill, literal, placeholder, placeholdersIn, plainText, type Variables } from '@engram/base';
import { isRecordKind, type Target } from '@engram/protocol';
import { namingParams, templated } from '@engram/protocol/stored';
import { LATIN_OR_DIGIT, mentions, splitAtValues, words } from '@engram/protocol/text';
import { ID_VARIABLE, isPossibleSecretName } from '@engram/protocol/words';
import { isBoolean, isOn } from '../program/conditions.js';
import { type PlainValues, storedTargetOf } from '../trace/stored-target.js';
import {
  type DeclaredVariable,
  type ExtractStep,
  isDerived,
  isGiven,
  type StoredTarget,
  type TraceStep,
  variablesIn,
} from '../trace/trace.js';
import { alphanumeric, MIN_DISTINCTIVE_LENGTH, sha, withoutPlaceholders } from '../trace/values.js';
import { type DraftStep, UnrepeatableError } from './draft.js';
import { isUnused, sharesWord, UNEXPLAINED, VariableMatcher } from './variable-matcher.js';

/** The variables' values by which the page should prefer to identify an element's row or card. */
export function givenTexts(variables: Variables): string[] {
  return Object.entries(variables).flatMap(([name, variable]) => {
    const text = plainText(variable)?.trim();
    return text && !isBoolean(variable) && (text.length >= MIN_DISTINCTIVE_LENGTH || ID_VARIABLE.test(name))
      ? text
      : [];
  });
}

export class Parameterizer extends VariableMatcher {
  /** The derived values of the step that is being compiled, which are found in it however short they are. */
  #own: PlainValues = new Map();

  /** Whether an element could be told from others only for today's value of something derived. */
  get isSpecific(): boolean {
    return [...this.unexplained].some(([name, why]) => isDerived(name) && why === UNEXPLAINED.specific);
  }

  /** Call it before each step. A distinctive value is found in the later steps too. */
  derive(own: PlainValues): void {
    for (const [name, value] of this.#own) if (value.length < MIN_DISTINCTIVE_LENGTH) this.plain.delete(name);
    for (const [name, value] of own) this.plain.set(name, value);
    this.#own = own;
  }

  /** The templates of what a step entered. */
  entered(draft: DraftStep, files: string[]): string[] {
    const { action, values = [], codes = [], sources = [] } = draft;
    return values.map((text, index) => {
      const source = sources[index];
      if (source !== undefined) return placeholder(source);
      if (action === 'upload') return this.#file(text, files, draft);
      if (action !== 'fill' && action !== 'select') return literal(text);
      const [first, second] = draft.secret ? [this.secrets, new Map()] : [this.plain, this.secrets];
      const forms = [text, ...(codes[index] ? [codes[index]] : [])];
      const derived = [...this.#own].find(([, value]) => value === text)?.[0];
      const whole = derived ?? this.variableFor(first, draft, forms) ?? this.variableFor(second, draft, forms);
      if (whole) return placeholder(whole);
      const blank = text === '' && this.blankFor(draft);
      if (blank) return placeholder(blank);
      if (draft.secret && text !== '') return placeholder(this.requireVariable(draft, text));
      this.#checkForSecretParts(text, draft);
      if (action === 'select') this.#doubtIfDerived(text);
      return action === 'fill' ? this.typed(text) : this.named(text);
    });
  }

  /** The template of a typed text. Filled with this run's values, it must give exactly that text. */
  typed(text: string): string {
    const whole = [...this.plain, ...this.secrets].find(
      ([, value]) => value === text && value.length >= MIN_DISTINCTIVE_LENGTH,
    );
    if (whole) return placeholder(whole[0]);
    const values = [...this.secrets, ...this.#distinctiveIn(''), ...this.#punctuatedAs(text)];
    const parts = splitAtValues(
      text,
      values.map(([, value]) => value),
      { apartFrom: LATIN_OR_DIGIT },
    );
    const general = (part: string, index: number): string =>
      index % 2 === 0 ? literal(part) : placeholder(values.find(([, value]) => value === part)?.[0] ?? '');
    const template = parts.map(general).join('');
    // A brace just before a placeholder would be read as part of it.
    const result =
      fill(template, (name) => this.plain.get(name) ?? this.secrets.get(name) ?? '') === text
        ? template
        : literal(text);
    const rest = withoutPlaceholders(result);
    if (this.redactor.finds(rest))
      throw new UnrepeatableError('it entered a secret in another case or encoding than its variable has');
    this.#doubtIfDerived(rest);
    // A short value among other words may be a coincidence, so the variable stays in doubt.
    for (const [name, value] of this.plain)
      if (value.length < MIN_DISTINCTIVE_LENGTH && mentions(rest, value))
        this.unexplained.set(name, UNEXPLAINED.doubtful);
    // "Flat 100 Main Street" has nothing to do with an amount of 100 that went into another field.
    for (const name of placeholdersIn(result)) {
      const value = this.plain.get(name) ?? '';
      if (/^\d{1,4}$/.test(value) && this.#isEntered(value) && !sharesWord(name, rest) && !ID_VARIABLE.test(name))
        this.unexplained.set(name, UNEXPLAINED.doubtful);
    }
    return result;
  }

  /** For a URL with an id that no variable gave. The agent may have found the id by means of any variable that it had used. */
  doubtAll(steps: TraceStep[]): void {
    for (const name of variablesIn(steps)) if (!this.#signsIn(name)) this.unexplained.set(name, UNEXPLAINED.looked);
  }

  /** The template of a text that the page shows. */
  named(text: string): string {
    return this.redactor.text(templated(text, this.#distinctiveIn(text)).text);
  }

  /** The template of one segment or query value of a URL that the agent opened. `before` is the word that precedes it. */
  inUrl(text: string, before: string): string {
    if (text === '') return '';
    const equal = [...this.plain].filter(([, value]) => value === text).map(([name]) => name);
    const fitting = equal.find(
      (name) =>
        text.length >= MIN_DISTINCTIVE_LENGTH ||
        !isGiven(name) ||
        ID_VARIABLE.test(name) ||
        sharesWord(name, before) ||
        sharesWord(name, before.replace(/s$/, '')),
    );
    if (fitting) return placeholder(fitting);
    for (const name of equal) this.unexplained.set(name, UNEXPLAINED.doubtful);
    if (/^\w+:\/\//.test(text) && before === '') return literal(text);
    const whole = [...this.secrets].find(([, value]) => value === text);
    if (whole) return placeholder(whole[0]);
    // Most words of a URL are the site's own, so they are searched for variables only if they contain a whole value.
    const holdsAValue = [...this.plain.values()].some(
      (value) => value.length >= MIN_DISTINCTIVE_LENGTH && alphanumeric(text).includes(alphanumeric(value)),
    );
    return holdsAValue || this.redactor.finds(text) ? this.typed(text) : literal(text);
  }

  /** The stored form of a step's element. */
  storedTarget(described: Target, draft: DraftStep): StoredTarget {
    const isDay = [...this.#own].some(([name, value]) => name.startsWith('@day:') && value === described.name);
    // A day's row and column are others for the next date.
    const seen: Target = isDay
      ? { ...described, among: 'day', owners: [], twin: undefined, series: undefined }
      : described;
    const texts = seen.owners.flatMap(({ keys }) => keys.flatMap(({ text, column = '' }) => [text, column]));
    const isWholeName = ([name, value]: [string, string]): boolean =>
      value !== '' &&
      value === seen.name &&
      !isBoolean(this.variables[name]) &&
      !this.#isEntered(value) &&
      !this.entries.includes(draft);
    const params = new Map([
      ...this.#distinctiveIn(`${seen.name} ${texts.join(' ')}`),
      ...[...this.plain].filter(isWholeName),
    ]);
    // A field's name does not follow the value that is typed into it, even if the two are equal.
    const isEntry = this.entries.includes(draft);
    for (const [name, value] of params)
      if (isEntry && draft.values?.includes(value) && !texts.some((text) => mentions(text, value))) params.delete(name);
    const isLabel = (secret: string): boolean =>
      /^\p{L}{1,10}$/u.test(secret) &&
      (isEntry || !this.#wasTypedBefore(draft, secret) || isPossibleSecretName(secret));
    const form = storedTargetOf(seen, params, this.redactor.except(isLabel));
    if (!form) throw new UnrepeatableError('it acted on an element that is known only by a secret');
    const { specific, ...stored } = form;
    const follows = namingParams([stored]);
    for (const name of specific ? follows : []) this.unexplained.set(name, UNEXPLAINED.specific);
    this.#doubtIfAmbiguous(stored.target, follows);
    return stored;
  }

  /** All the trace's variables. One that no step uses is unexplained. `inUrl` are those of the option `url`. */
  declared(
    steps: TraceStep[],
    readings: ExtractStep[],
    { start, inUrl }: { start: string; inUrl: string[] },
    inherited: DeclaredVariable[],
  ): DeclaredVariable[] {
    const used = [...variablesIn(steps, readings), ...placeholdersIn(start)];
    return [...new Set([...Object.keys(this.variables), ...used])].flatMap((name): DeclaredVariable | [] => {
      const old = inherited.find((each) => each.name === name);
      const value = this.plain.get(name);
      if (value === undefined || old?.secret) return used.includes(name) ? { name, secret: true } : [];
      const oldWhy = old?.unexplained && !isUnused(old.unexplained.why) ? old.unexplained.why : undefined;
      const isShort = value !== '' && value.length < MIN_DISTINCTIVE_LENGTH;
      const onlyInUrl = !used.includes(name) && inUrl.includes(name);
      const whyUnused = onlyInUrl ? undefined : isShort ? UNEXPLAINED.short : UNEXPLAINED.unused;
      const why = this.unexplained.get(name) ?? (used.includes(name) ? oldWhy : whyUnused);
      return {
        name,
        ...(onlyInUrl && { inUrl: true }),
        ...(!isOn(this.variables, name) && { seen: 'off' }),
        ...(why !== undefined && { unexplained: { digests: [sha(value)], why } }),
      };
    });
  }

  /** Whether the variable went into the field before a password. */
  #signsIn(name: string): boolean {
    return this.entries.some(
      ({ values }, index) => values?.[0] === this.plain.get(name) && this.entries[index + 1]?.secret,
    );
  }

  /** Doubts each variable that a text seems to be derived from, such as a surname or a date in another order. */
  #doubtIfDerived(text: string): void {
    const numbersIn = (each: string): number[] => (each.match(/\d+/g) ?? []).map(Number);
    const typedNumbers = new Set(numbersIn(text));
    for (const [name, value] of this.plain) {
      const [part, all] = [alphanumeric(text), alphanumeric(value)].sort((a, b) => a.length - b.length) as [
        string,
        string,
      ];
      const shared = numbersIn(value).filter((number) => typedNumbers.has(number));
      if ((part.length >= MIN_DISTINCTIVE_LENGTH && all.includes(part)) || shared.length > 1)
        this.unexplained.set(name, UNEXPLAINED.doubtful);
    }
  }

  /** No digest of a secret is stored, so a run that typed only a part of one is not saved. */
  #checkForSecretParts(text: string, { element }: DraftStep): void {
    for (const [name, value] of this.secrets) {
      const parts = value.split(/[\s/.-]+/);
      const isPart =
        /\d/.test(text) &&
        text.length > 1 &&
        (parts.includes(text) || (alphanumeric(text).length > 3 && alphanumeric(value).includes(alphanumeric(text))));
      if (!isPart || this.#isEntered(value)) continue;
      this.redactor.add(text);
      throw new UnrepeatableError(
        `it entered a part of the secret "${name}" in ${element?.label ?? 'a field'}. Give that part as a variable of its own`,
      );
    }
  }

  #wasTypedBefore({ at }: DraftStep, secret: string): boolean {
    return this.entries.some((entry) => entry.at < at && entry.values?.includes(secret));
  }

  /** The plain values that are distinctive enough to be recognised in this text. */
  #distinctiveIn(text: string): PlainValues {
    const isDistinctive = ([name, value]: [string, string]): boolean =>
      !isBoolean(this.variables[name]) &&
      (value.length >= MIN_DISTINCTIVE_LENGTH ||
        (text !== '' && (ID_VARIABLE.test(name) || sharesWord(name, text)) && !this.#isEntered(value)));
    return new Map([...this.#own, ...[...this.plain].filter(isDistinctive)]);
  }

  /** The short variables whose value is the typed text without its punctuation, as 7 is for `#7`. */
  #punctuatedAs(text: string): [name: string, value: string][] {
    return [...this.plain].filter(
      ([, value]) =>
        value.length < MIN_DISTINCTIVE_LENGTH &&
        value !== '' &&
        alphanumeric(text) === value &&
        !this.#isEntered(value),
    );
  }

  #isEntered(value: string): boolean {
    return this.entries.some(({ values }) => values?.includes(value));
  }

  #doubtIfAmbiguous({ name: called, owners, look }: Target, follows: string[]): void {
    const keys = owners.flatMap(({ kind, binds, keys: all }) =>
      binds && isRecordKind(kind) ? all.map(({ text }) => text) : [],
    );
    for (const [name, value] of this.plain) {
      const isReworded = (text: string): boolean =>
        words(value).length > 1 && words(value).every((word) => words(text).includes(word));
      // A menu link may have the same name as a chosen option by chance, and must then not change with that option.
      const isMenuNamesake =
        look?.zone === 'around' &&
        placeholdersIn(called).includes(name) &&
        this.entries.some((entry) => entry.action === 'select' && entry.values?.includes(value));
      if (isMenuNamesake || (!follows.includes(name) && [called, ...keys].some(isReworded)))
        this.unexplained.set(name, UNEXPLAINED.doubtful);
    }
  }

  /** The page sees only a file's name. The path comes from a variable, or from the agent's protocol command. */
  #file(text: string, files: string[], draft: DraftStep): string {
    const named = [...this.plain].find(
      ([, value]) => value !== '' && (resolve(value) === text || basename(value) === text),
    );
    if (named) return placeholder(named[0]);
    const path = text === basename(text) ? files.findLast((each) => basename(each) === text) : text;
    return path ? literal(path) : placeholder(this.requireVariable(draft, text));
  }
}
