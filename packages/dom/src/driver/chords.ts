// Reads a key or a chord as people write it.
import { invalidArgument } from '@engram/base';
import {
  ENTER,
  type KeyDefinition,
  keyNamed,
  keyTyping,
  MODIFIER_KEYS,
  spelling,
  underShift,
} from './keyboard-layout.js';

const REMEDY =
  'Name one key, such as Enter, Escape, ArrowDown, F5 or a, after any of Control+, Shift+, Alt+ and Meta+.';
const PLATFORM_MODIFIER = /^((control|ctrl)or(meta|cmd|command)|(meta|cmd|command)or(control|ctrl)|mod)$/;
/** A word and a separator, with something after them. So in `Control++` the last plus is the key. */
const LEADING_WORD = /^([^\s+-]+)(?:\s*[+-]\s*|\s+)(\S.*)$/;

export function parseChord(chord: string, mac: boolean): { held: KeyDefinition[]; key: KeyDefinition } {
  const held = new Set<KeyDefinition>();
  let rest = chord.trim() || chord;
  for (;;) {
    const [, word = '', after = ''] = LEADING_WORD.exec(rest) ?? [];
    const modifier = lookUp(word, mac);
    if (!modifier || !Object.hasOwn(MODIFIER_KEYS, modifier.key)) break;
    held.add(modifier);
    rest = after;
  }

  // In `Ctrl+A` the capital is how keys are labelled, not a request for Shift.
  const key = lookUp(held.size > 0 ? rest.toLowerCase() : rest, mac);
  if (!key) throw invalidArgument(`"${chord}" is not a key or a chord`, REMEDY);
  return { held: [...held], key: held.has(MODIFIER_KEYS.Shift) ? underShift(key) : key };
}

function lookUp(name: string, mac: boolean): KeyDefinition | undefined {
  if (PLATFORM_MODIFIER.test(spelling(name))) return mac ? MODIFIER_KEYS.Meta : MODIFIER_KEYS.Control;
  if (name === '\n') return ENTER;
  if (name === '\t') return keyNamed('Tab');
  return keyNamed(name) ?? ([...name].length === 1 ? keyTyping(name) : undefined);
}
