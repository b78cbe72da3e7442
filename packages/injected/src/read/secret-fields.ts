import { familyOf } from '@engram/protocol';
import { Masker } from '@engram/protocol/masking';
import { isSecretName, SECRET_AUTOCOMPLETE } from '@engram/protocol/words';
import { memo } from '../memo.js';
import { queryAll } from '../tree.js';
import { humanised } from './icons.js';
import { nameOf } from './names.js';
import { roleOf } from './roles.js';
import { styleOf } from './visibility.js';

/** A shorter value occurs in other text by chance. */
const MIN_MASKED_LENGTH = 4;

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
  const names = humanised(`${field.getAttribute('name') ?? ''} ${field.id} ${nameOf(field)}`);
  return isSecretName(names) || /disc|circle|square/.test(styleOf(field).getPropertyValue('-webkit-text-security'));
}

/** Ordinary fields into which a secret was typed. An input mask may alter the value, so it cannot be found by its text. */
const typedSecrets = new WeakSet<Node>();

export function markSecret(field: Element, isOn: boolean): void {
  if (isOn) typedSecrets.add(field);
  else typedSecrets.delete(field);
}

export function holdsTypedSecret(field: Element): boolean {
  return typedSecrets.has(field);
}

const masker = new Masker();

/** Knows what the secret fields hold now, and what they held in earlier calls. The fields are read once a call. */
export const currentMasker = memo((): Masker => {
  for (const field of queryAll('input') as HTMLInputElement[]) {
    // Masking the password "password" would mask the field's own label too.
    const isItsLabel = (): boolean => nameOf(field).toLowerCase().includes(field.value.toLowerCase());
    if (field.value.length >= MIN_MASKED_LENGTH && isSecretField(field) && !isItsLabel())
      masker.add(field.value, MIN_MASKED_LENGTH);
  }
  return masker;
});

/** Masks the values of the page's secret fields, in a text or in every string of plain data. */
export function mask<T>(data: T): T {
  return currentMasker().data(data);
}
