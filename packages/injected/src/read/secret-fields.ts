// Password, one-time-code and card fields. Their values never leave the page.
import { familyOf } from '@engram/protocol';
import { splitAtValues } from '@engram/protocol/text';
import { queryAll } from '../tree.js';
import { humanised } from './icons.js';
import { nameOf } from './names.js';
import { roleOf } from './roles.js';
import { styleOf } from './visibility.js';

const SECRET_AUTOCOMPLETE = /password|one-time-code|cc-(?:number|csc|exp)/i;
const SECRET_WORDS =
  /\b(?:pass(?:word|wd|code|phrase)|pwd?|pin|t?otp|2fa|mfa|cvv|cvc|csc|secret|api key|(?:credit |debit )?card ?(?:number|num|no)|cc ?(?:number|num)|(?:one time|verification|security|authentication) code)\b/;
const MASK = '[secret]';
const SHORTEST_SCRUBBED = 4;

const werePasswords = new WeakSet<Node>();

/** A "show" toggle turns a password field into a text field, and it stays secret. */
export function watchPasswordFields(): void {
  new MutationObserver((records) => {
    for (const { target, oldValue } of records) if (oldValue?.toLowerCase() === 'password') werePasswords.add(target);
  }).observe(document, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
}

export function isSecretField(field: Element): boolean {
  if (familyOf(roleOf(field)) !== 'textbox') return false;
  if ((field as HTMLInputElement).type === 'password') werePasswords.add(field);
  // Dropdowns say `new-password` to keep the browser's own suggestions off their list.
  const purpose = field.matches('[role~=combobox]') ? '' : (field.getAttribute('autocomplete') ?? '');
  if (werePasswords.has(field) || SECRET_AUTOCOMPLETE.test(purpose)) return true;
  const called = humanised(`${field.getAttribute('name') ?? ''} ${field.id} ${nameOf(field)}`);
  return (
    SECRET_WORDS.test(called) || /disc|circle|square/.test(styleOf(field).getPropertyValue('-webkit-text-security'))
  );
}

/** Ordinary fields into which a secret was typed. Once a key or a mask has altered it, it is no longer known by its text. */
const veiled = new WeakSet<Node>();

export function markSecret(field: Element, isOn: boolean): void {
  if (isOn) veiled.add(field);
  else veiled.delete(field);
}

export function isVeiled(field: Element): boolean {
  return veiled.has(field);
}

const seen = new Set<string>();

/** Gives a function that removes from text whatever the page's secret fields hold, or were seen to hold. */
export function scrubber(): (text: string) => string {
  for (const field of queryAll('input') as HTMLInputElement[]) {
    // A password that is the word "password" would take the field's own label with it.
    const isItsLabel = (): boolean => nameOf(field).toLowerCase().includes(field.value.toLowerCase());
    if (field.value.length >= SHORTEST_SCRUBBED && isSecretField(field) && !isItsLabel()) seen.add(field.value);
  }
  if (seen.size === 0) return (text) => text;
  const forms = [...seen].flatMap((value) => {
    const encoded = encodeURIComponent(value.toWellFormed());
    return [...new Set([value, encoded, encoded.replaceAll('%20', '+')])];
  });
  return (text) =>
    splitAtValues(text, forms, { ignoreCase: true })
      .map((part, index) => (index % 2 === 0 ? part : MASK))
      .join('');
}
