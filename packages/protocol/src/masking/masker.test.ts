import { describe, expect, it } from 'vitest';
import { isLikelySecretName, isPossibleSecretName, isSecretName } from '../words/secrets.js';
import { Masker, maskUrlPasswords } from './masker.js';

const masking = (value, minLengthInsideWords?) => {
  const masker = new Masker();
  masker.add(value, minLengthInsideWords);
  return (text) => masker.text(text);
};

describe('a masker', () => {
  it('masks a short secret inside a word only when asked to, as the page does', () => {
    expect(masking('4821')('pin4821, 4821')).toBe('pin4821, [secret]');
    expect(masking('4821', 4)('pin4821, 4821')).toBe('pin[secret], [secret]');
  });

  it('masks a card number that the page has regrouped', () => {
    expect(masking('4111111111111111')('Paid with 4111 1111 1111 1111.')).toBe('Paid with [secret].');
  });

  it('masks a secret with a lone surrogate in a URL', () => {
    expect(masking('open\ud800sesame')('/?q=open%EF%BF%BDsesame')).toBe('/?q=[secret]');
  });

  it('counts text that is already masked as sensitive', () => {
    expect(['Hello [secret]', 'Hello'].map((text) => new Masker().isSensitive(text))).toEqual([true, false]);
  });
});

it('masks the password in a URL, and takes no port for one', () => {
  expect(maskUrlPasswords('https://ada:p@ss@shop.test/')).toBe('https://ada:[secret]@shop.test/');
  expect(maskUrlPasswords('http://shop.test:80/@ada')).toBe('http://shop.test:80/@ada');
});

it.each([
  ['new password', [true, true, true]],
  ['#mfa-code', [true, true, true]],
  ['token name', [false, true, true]],
  ['zip code', [false, false, true]],
  ['email', [false, false, false]],
])('grades the name "%s"', (name, grades) => {
  expect([isSecretName(name), isLikelySecretName(name), isPossibleSecretName(name)]).toEqual(grades);
});
