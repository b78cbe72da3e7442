import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EngramError, Redactor } from './index.js';

function knowing(...values) {
  const redactor = new Redactor();
  for (const value of values) redactor.add(value);
  return redactor;
}

const key = (length) =>
  createHash('shake256', { outputLength: length / 2 })
    .update('key')
    .digest('hex');

describe('in text', () => {
  const spellings = [
    String,
    (text) => text.toUpperCase(),
    (text) => text.normalize('NFD'),
    encodeURI,
    encodeURIComponent,
    (text) => encodeURIComponent(encodeURIComponent(text)),
    (text) => String(new URLSearchParams({ '': text })).slice(1),
    (text) => JSON.stringify(text).slice(1, -1),
    (text) => encodeURIComponent(JSON.stringify(text).slice(1, -1)),
    (text) => text.replace(/[&<"']/g, (character) => `&#${character.charCodeAt(0)};`),
    (text) => Buffer.from(text).toString('base64').replace(/=+$/, ''),
  ];

  it('a secret of any length goes, in any case and encoding', () => {
    const unit = fc.constantFrom(...'abcnXYZ019 \n&%+=/"\'\\éß日😀$.*');
    const secrets = fc
      .oneof(fc.string({ unit, minLength: 6 }), fc.string({ unit, minLength: 6, maxLength: 3000, size: 'max' }))
      .filter((text) => text === text.trim());
    const isMasked = (value, spell) => void expect(knowing(value).text(`< ${spell(value)} >`)).toBe('< [secret] >');
    fc.assert(fc.property(secrets, fc.constantFrom(...spellings), isMasked), { seed: 1, numRuns: 200 });
  });

  it('so does a long one that has been cut short, or has lost its line breaks', () => {
    const value = key(100_000).replace(/.{64}/g, '$&\n');
    const texts = [`"${value.slice(0, 80)}…"`, `"…${value.slice(-30)}"`, `"${value.replaceAll('\n', '')}"`];
    expect(texts.map((text) => knowing(value).text(text))).toEqual(['"[secret]…"', '"…[secret]"', '"[secret]"']);
  });

  it('a password goes from a Basic header, whatever the length of the name before it', () => {
    for (const user of ['a', 'al', 'ada']) {
      const shown = knowing('correct horse').text(btoa(`${user}:correct horse`));
      const [before, after] = shown.split('[secret]');
      expect([`${user}:`.startsWith(atob(before)), after]).toEqual([true, '']);
    }
  });

  it('secrets that overlap leave no part of either', () => {
    expect(knowing('hunter2', 'hunter2-and-more').text('hunter2-and-more')).toBe('[secret]');
    expect(knowing('amber-otter', 'otter-walnut-ledge').text('amber-otter-walnut-ledge!')).toBe('[secret]!');
  });

  it('a card or an account goes however the page groups it', () => {
    expect(knowing('4242424242424242').text('4242-4242-4242-4242')).toBe('[secret]');
    expect(knowing('DE89370400440532013000').text('DE89 3704 0044 0532 0130 00')).toBe('[secret]');
  });

  it('a short secret goes only where it stands alone, and a mask is not masked again', () => {
    expect(knowing('12').text('PIN 12, since 2012')).toBe('PIN [secret], since 2012');
    expect(knowing('secret').text('a [secret] secret')).toBe('a [secret] [secret]');
  });

  it('a secret that is still in use is kept while one-time codes come and go', () => {
    const redactor = new Redactor();
    for (let code = 100_000; code < 101_000; code++) for (const value of ['hunter2', String(code)]) redactor.add(value);
    expect(redactor.text('hunter2 100999 100000')).toBe('[secret] [secret] 100000');
  });
});

describe('in an error', () => {
  const withCause = (cause) => new EngramError('internal', 'failed', { remedy: 'Retry.', cause });

  it.each([
    ['a string', () => 'hunter2'],
    ['plain data', () => ({ sent: [{ body: 'pw=hunter2' }] })],
    ['an error that carries its request', () => Object.assign(new Error('refused'), { config: { data: 'hunter2' } })],
    ['a frozen error', () => Object.freeze(new Error('hunter2'))],
    ['an object of some class', () => new Map([['url', new URL('https://x.test/?pw=hunter2')]])],
    ['a DOMException', () => new DOMException('hunter2')],
    ['an AggregateError', () => new AggregateError([new Error('could not type hunter2')], 'all tries failed')],
  ])('the cause is cleaned when it is %s', (_, cause) => {
    const error = withCause(cause());
    expect(knowing('hunter2').error(error)).toBe(error);
    const printed = inspect(error, { depth: 9 }) + error.cause.message;
    expect(printed).toContain('[secret]');
    expect(printed).not.toContain('hunter2');
  });

  it('its summary and what it saw are cleaned as its message is', () => {
    const error = new EngramError('not_found', 'no "hunter2"', { seen: ['It shows hunter2.'], remedy: 'Wait.' });
    expect(knowing('hunter2').error(error)).toMatchObject({ summary: 'no "[secret]"', seen: ['It shows [secret].'] });
    expect(Object.keys(error)).toEqual(['code', 'remedy', 'facts']);
  });

  it('causes that form a ring are cleaned', () => {
    const inner = new Error('inner hunter2');
    inner.cause = new Error('outer hunter2', { cause: inner });
    knowing('hunter2').error(inner.cause);
    expect([inner.message, inner.cause.message]).toEqual(['inner [secret]', 'outer [secret]']);
  });

  it('the code stays, and so does a cause that holds no secret', () => {
    const cause = { reason: 'closed' };
    expect(knowing('internal').error(withCause(cause))).toMatchObject({ code: 'internal' });
    expect(knowing('hunter2').error(withCause(cause)).cause).toBe(cause);
  });
});
