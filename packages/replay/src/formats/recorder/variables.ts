// The variables of an imported flow. A flow holds its passwords as plain text, and none of them may be stored.

import { literal, placeholder } from '@engram/base';
import { partOf, type Selectors } from '@engram/protocol';
import { isLikelySecretName } from '@engram/protocol/words';
import type { DeclaredVariable } from '../../trace/trace.js';
import { freeName } from '../../trace/values.js';

/** A shorter secret, or a shorter part of one, occurs in other texts by chance. */
const SHORTEST_INSIDE = 4;

/** The ancestors on a field's path, such as a form called "reset-password", say nothing of the field. */
function ownWordsOf(chain: string[]): string {
  const { kind, body } = partOf(chain.at(-1) ?? '');
  if (kind === 'aria') return body;
  return kind === 'text' ? '' : (body.split(/ > |\/(?=\w)/).at(-1) ?? '');
}

export class FlowVariables {
  /** Those that the steps use. */
  readonly declared = new Map<string, DeclaredVariable>();
  readonly #plain: Record<string, string>;
  readonly #secrets: Map<string, string>;

  constructor(plain: Record<string, string> = {}, secrets: Record<string, string> = {}) {
    this.#plain = plain;
    this.#secrets = new Map(Object.entries(secrets));
  }

  isSecret(text: string): boolean {
    return [...this.#secrets.values()].includes(text);
  }

  /** The Recorder also selects a field by the text in it, so a selector may hold a secret. */
  showsSecret(selector: string): boolean {
    const { kind, body } = partOf(selector);
    const overlaps = (secret: string): boolean =>
      body.includes(secret) || (body.length >= SHORTEST_INSIDE && secret.includes(body));
    return kind === 'text' && [...this.#secrets.values()].filter(Boolean).some(overlaps);
  }

  /** Declares a variable, for a file that the flow does not hold. */
  addFile(): string {
    const name = this.#freeName('file');
    this.declared.set(name, { name });
    return name;
  }

  /** The template of what goes into a field. `newSecret` names the variable that was made, if the field is a secret's. */
  typed(value: string, field: Selectors): { template: string; newSecret?: string } {
    const ownWords = field.map(ownWordsOf);
    const isSecret = !Object.values(this.#plain).includes(value) && ownWords.some(isLikelySecretName);
    const [, asked] = /^\{\{([\p{L}_][\p{L}\p{N}_]*)\}\}$/u.exec(value) ?? [];
    if (asked) {
      this.declared.set(asked, { name: asked, ...(isSecret && { secret: true }) });
      return { template: value };
    }
    if (!isSecret || value === '' || this.isSecret(value)) return { template: this.withoutSecrets(value) };
    const newSecret = this.#freeName(/pass|pw/i.test(ownWords.join()) ? 'password' : 'secret');
    this.#secrets.set(newSecret, value);
    return { template: this.withoutSecrets(value), newSecret };
  }

  /** A template of the text, with a placeholder for each secret in it. */
  withoutSecrets(text: string): string {
    const [name] = [...this.#secrets].find(([, value]) => value === text && value !== '') ?? [];
    if (name !== undefined) return this.#use(name);
    // A secret that is part of another must not leave the rest of that one behind.
    const longestFirst = [...this.#secrets].sort(([, a], [, b]) => b.length - a.length);
    const inside = (part: string): string => {
      const found = longestFirst.find(([, value]) => value.length >= SHORTEST_INSIDE && part.includes(value));
      return found ? part.split(found[1]).map(inside).join(this.#use(found[0])) : literal(part);
    };
    return inside(text);
  }

  #use(secret: string): string {
    this.declared.set(secret, { name: secret, secret: true });
    return placeholder(secret);
  }

  #freeName(stem: string): string {
    return freeName(
      stem,
      (name) => this.declared.has(name) || this.#secrets.has(name) || Object.hasOwn(this.#plain, name),
    );
  }
}
