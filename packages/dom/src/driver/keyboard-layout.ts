/** One physical key of the US layout. */
export interface KeyDefinition {
  readonly key: string;
  readonly code: string;
  /** The Windows virtual key code, which pages read as `keyCode`. */
  readonly keyCode: number;
  readonly text?: string;
  /** What it types under Shift. */
  readonly shifted?: string;
  /** 1 for the left of a pair, 3 for the number pad. */
  readonly location?: number;
}

const named = (key: string, keyCode: number): KeyDefinition => ({ key, code: key, keyCode });
const modifier = (key: string, keyCode: number): KeyDefinition => ({ key, code: `${key}Left`, keyCode, location: 1 });
const printable = (code: string, keyCode: number, key: string, shifted?: string): KeyDefinition => ({
  key,
  code,
  keyCode,
  text: key,
  shifted,
});
const numpad = (name: string, keyCode: number, key: string): KeyDefinition => ({
  ...printable(`Numpad${name}`, keyCode, key),
  location: 3,
});

export const ENTER: KeyDefinition = { ...named('Enter', 13), text: '\r' };

export const MODIFIER_KEYS = {
  Shift: modifier('Shift', 16),
  Control: modifier('Control', 17),
  Alt: modifier('Alt', 18),
  Meta: modifier('Meta', 91),
} as const;

/** The number pad comes last, so that a character finds the main key first. */
const KEYS: readonly KeyDefinition[] = [
  ENTER,
  ...Object.values(MODIFIER_KEYS),
  ...Object.entries({
    Backspace: 8,
    Tab: 9,
    Pause: 19,
    CapsLock: 20,
    Escape: 27,
    PageUp: 33,
    PageDown: 34,
    End: 35,
    Home: 36,
    ArrowLeft: 37,
    ArrowUp: 38,
    ArrowRight: 39,
    ArrowDown: 40,
    PrintScreen: 44,
    Insert: 45,
    Delete: 46,
    ContextMenu: 93,
    NumLock: 144,
    ScrollLock: 145,
  }).map(([key, keyCode]) => named(key, keyCode)),
  ...Array.from({ length: 24 }, (_, index) => named(`F${index + 1}`, 112 + index)),
  ...[...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((upper) =>
    printable(`Key${upper}`, upper.charCodeAt(0), upper.toLowerCase(), upper),
  ),
  ...[...')!@#$%^&*('].map((symbol, digit) => printable(`Digit${digit}`, 48 + digit, `${digit}`, symbol)),
  printable('Space', 32, ' '),
  printable('Semicolon', 186, ';', ':'),
  printable('Equal', 187, '=', '+'),
  printable('Comma', 188, ',', '<'),
  printable('Minus', 189, '-', '_'),
  printable('Period', 190, '.', '>'),
  printable('Slash', 191, '/', '?'),
  printable('Backquote', 192, '`', '~'),
  printable('BracketLeft', 219, '[', '{'),
  printable('Backslash', 220, '\\', '|'),
  printable('BracketRight', 221, ']', '}'),
  printable('Quote', 222, "'", '"'),
  ...Array.from({ length: 10 }, (_, digit) => numpad(`${digit}`, 96 + digit, `${digit}`)),
  numpad('Multiply', 106, '*'),
  numpad('Add', 107, '+'),
  numpad('Subtract', 109, '-'),
  numpad('Decimal', 110, '.'),
  numpad('Divide', 111, '/'),
  { ...ENTER, code: 'NumpadEnter', location: 3 },
];

/** Other names for keys, as `spelling` writes them. */
const ALIASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Enter: ['return', '↵', '⏎'],
    Escape: ['esc'],
    Delete: ['del'],
    Insert: ['ins'],
    Space: ['spacebar'],
    PageUp: ['pgup'],
    PageDown: ['pgdn', 'pgdown'],
    ArrowUp: ['up', 'uparrow', '↑'],
    ArrowDown: ['down', 'downarrow', '↓'],
    ArrowLeft: ['left', 'leftarrow', '←'],
    ArrowRight: ['right', 'rightarrow', '→'],
    ContextMenu: ['menu'],
    Control: ['ctrl', 'ctl', '⌃'],
    Alt: ['option', 'opt', '⌥'],
    Meta: ['cmd', 'command', 'win', 'windows', 'super', '⌘'],
    Shift: ['⇧'],
    '+': ['plus'],
    '-': ['dash', 'hyphen'],
    '.': ['dot'],
  }).flatMap(([name, aliases]) => aliases.map((alias): [string, string] => [alias, name])),
);

/** A name without the differences that do not matter: `Page Down`, `page_down` and `PageDown` are one. */
export function spelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The key with this name, code or alias. */
export function keyNamed(name: string): KeyDefinition | undefined {
  const alias = ALIASES.get(spelling(name));
  if (alias?.length === 1) return keyTyping(alias);
  const wanted = spelling(alias ?? name);
  return KEYS.find(
    ({ key, code }) => code.toLowerCase() === wanted || (key.length > 1 && key.toLowerCase() === wanted),
  );
}

/** The key that types this character. A character that is on no US key gets a key with no code. */
export function keyTyping(character: string): KeyDefinition {
  const key = KEYS.find(({ text, shifted }) => text === character || shifted === character);
  if (!key) return { key: character, code: '', keyCode: 0, text: character };
  return key.shifted === character ? underShift(key) : key;
}

export function underShift(key: KeyDefinition): KeyDefinition {
  return key.shifted === undefined ? key : { ...key, key: key.shifted, text: key.shifted };
}
