import { ENTER, type KeyDefinition, keyTyping, parseChord } from '@engram/dom/driver';
import type { Protocol } from 'devtools-protocol';
import { macCommands } from './mac-commands.js';

type KeyEvent = Protocol.Input.DispatchKeyEventRequest;

const SHIFT = 8;
const MODIFIER_BITS: Readonly<Record<string, number>> = { Alt: 1, Control: 2, Meta: 4, Shift: SHIFT };
const UNPRINTABLE: ReadonlyMap<string, KeyDefinition> = new Map([
  ['\n', ENTER],
  // The Tab key would move the focus, and the rest of the text would land in the next field.
  ['\t', { key: 'Unidentified', code: '', keyCode: 0, text: '\t' }],
]);

/** The events that press a chord such as `Control+Shift+K`: modifiers down, the key, modifiers up in reverse. */
export function chordEvents(chord: string, platform: { mac: boolean }): KeyEvent[] {
  const { held, key } = parseChord(chord, platform.mac);
  const bitsOfFirst = (count: number): number => bitsOf(held.slice(0, count));

  const modifiers = held.length === 0 ? impliedShift(key) : bitsOf(held);
  const press = down(key, modifiers | bitsOf([key]));
  const commands = platform.mac ? macCommands(held, key) : [];
  return [
    ...held.map((modifier, index) => down(modifier, bitsOfFirst(index + 1))),
    commands.length > 0 ? { ...press, commands } : press,
    up(key, modifiers),
    ...held.map((modifier, index) => up(modifier, bitsOfFirst(index))).reverse(),
  ];
}

/** The events on either side of a click for which keys are held, and the bits that the click's own events carry. */
export function holdingEvents(
  modifiers: string[],
  { mac }: { mac: boolean },
): { pressed: KeyEvent[]; released: KeyEvent[]; bits: number } {
  const held = modifiers.map((name) => parseChord(name, mac).key);
  return {
    pressed: held.map((key, index) => down(key, bitsOf(held.slice(0, index + 1)))),
    released: held.map((key, index) => up(key, bitsOf(held.slice(0, index)))).reverse(),
    bits: bitsOf(held),
  };
}

/** The events that type one code point. */
export function characterEvents(character: string): KeyEvent[] {
  const key = UNPRINTABLE.get(character) ?? keyTyping(character);
  return [down(key, impliedShift(key)), up(key, impliedShift(key))];
}

function bitsOf(keys: readonly KeyDefinition[]): number {
  return keys.reduce((bits, { key }) => bits | (MODIFIER_BITS[key] ?? 0), 0);
}

function impliedShift({ key, shifted }: KeyDefinition): number {
  return key === shifted ? SHIFT : 0;
}

function down(key: KeyDefinition, modifiers: number): KeyEvent {
  // Under any modifier but Shift, a key is a shortcut and types nothing.
  const text = modifiers & ~SHIFT ? undefined : key.text;
  const event = up(key, modifiers);
  return text ? { ...event, type: 'keyDown', text, unmodifiedText: text } : { ...event, type: 'rawKeyDown' };
}

function up({ key, code, keyCode, location }: KeyDefinition, modifiers: number): KeyEvent {
  const place = location === 3 ? { isKeypad: true } : location && { location };
  return { type: 'keyUp', key, code, windowsVirtualKeyCode: keyCode, modifiers, ...place };
}
