// Columns of texts, and what a conversion makes of them.
import { expect } from 'vitest';
import { conversionSchema, convert, guessConversion, learnConversion } from '../src/convert/index.js';

export const REFUSED = 'refused';

export const LOCALES =
  `en-US en-GB en-IN en-ZA de-DE de-CH de-AT fr-FR fr-CA es-ES es-MX it-IT pt-BR pt-PT nl-NL sv-SE nb-NO
  da-DK fi-FI pl-PL cs-CZ hu-HU ro-RO hr-HR el-GR ru-RU uk-UA tr-TR ja-JP zh-CN zh-TW ko-KR hi-IN th-TH vi-VN id-ID he-IL
  ar-EG fa-IR`.split(/\s+/);

/** As the page gives a text. */
export const squashed = (text) => text.replace(/\s+/g, ' ').trim();

/** A conversion is always read back from the store before it is run. */
function readerOf(conversion, learnedIn) {
  if (!conversion) return undefined;
  const stored = conversionSchema.parse(JSON.parse(JSON.stringify(conversion)));
  expect(stored).toEqual(conversion);
  return (texts, lang = learnedIn) => convert(stored, texts, lang).values ?? REFUSED;
}

/** Takes `[text, value]` pairs. Gives what reads another column, or `undefined` if nothing was learned. */
export function learned(pairs, wanted = {}, rest = []) {
  const samples = pairs.map(([text, value]) => ({ text, value }));
  const type = typeof samples.find(({ value }) => value !== undefined)?.value;
  return readerOf(learnConversion(samples, { key: 'value', type, ...wanted }, rest), wanted.lang);
}

export function guessed(texts, wanted) {
  return readerOf(guessConversion(texts, { key: 'value', ...wanted }), wanted.lang)?.(texts) ?? REFUSED;
}

/** Fails on a wrong value, and counts the rest, so that refusing everything cannot pass. */
export function tally() {
  const counts = { right: 0, refused: 0 };
  return {
    check(values, pairs, ...context) {
      if (values === undefined || values === REFUSED) return void counts.refused++;
      expect([...context, pairs.map(([text], at) => [text, values[at]])]).toEqual([...context, pairs]);
      counts.right++;
    },
    share: () => counts.right / (counts.right + counts.refused),
  };
}
