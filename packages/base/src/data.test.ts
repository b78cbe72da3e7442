import { expect, it } from 'vitest';
import { decodeText } from './data.js';

const TEXT = 'name: Åse';

it.each([
  ['UTF-8', Buffer.from(TEXT), TEXT],
  ['UTF-8 with a byte order mark', Buffer.from(`\ufeff${TEXT}`), TEXT],
  ['UTF-16 with a byte order mark', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), TEXT],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16(), TEXT],
  ['UTF-16 with no mark', Buffer.from('name: Ada', 'utf16le'), undefined],
  ['Windows-1252', Buffer.from(TEXT, 'latin1'), undefined],
])('decodes or refuses %s', (_, bytes, text) => {
  expect(decodeText(bytes)).toBe(text);
});
