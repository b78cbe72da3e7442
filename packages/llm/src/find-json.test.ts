import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findJson } from './find-json.js';

const FENCE = '```';
const fenced = (text: string): string => `${FENCE}json\n${text}\n${FENCE}`;
const ANSWER = '{"a": [1]}';

const WRAPPINGS: Record<string, (json: string) => string> = {
  alone: (json) => ` ${json}\n`,
  'in a fence': fenced,
  'in prose with brackets': (json) => `For [ref=e1] in {the page}: ${json} See [1].`,
  'after a stray brace': (json) => `Well :-{ here\n${json}`,
  'after a reasoning block with drafts': (json) => `<think>{"a": 0}, or {"a": ${FENCE}</think>\n${json}`,
  'after reasoning that the template opened': (json) => `Say ${fenced('{"a": 0}')}, or {"a": </think>${json}`,
  'after Mistral’s reasoning': (json) => `[THINK]{"a": 0}[/THINK]${json}`,
  'before a reasoning block': (json) => `${json}<reasoning>Not {"a": 0}</reasoning>`,
  'after a draft': (json) => `First {"a": 0}, but no: ${json}`,
  'in a fence between bare examples': (json) => `Like {"a": … ${fenced(json)} and unlike {"a": 0}`,
};

const answers: fc.Arbitrary<string> = fc
  .dictionary(fc.string(), fc.oneof(fc.jsonValue(), fc.constantFrom('</think>', '<think>', fenced('{}'), '"}', '\\')))
  .map((value) => JSON.stringify(value));

describe('findJson', () => {
  it.each(Object.entries(WRAPPINGS))('finds any object %s', (_, wrap) => {
    fc.assert(
      fc.property(answers, (json) => void expect(findJson(wrap(json))).toEqual({ json: JSON.parse(json) })),
      { seed: 1, numRuns: 300 },
    );
  });

  it('finds a bare list', () => {
    expect(findJson(`The rows: [${ANSWER}]`)).toEqual({ json: [{ a: [1] }] });
  });

  it('finds nothing in an object that is cut off, wherever the cut falls', () => {
    const nested = JSON.stringify({ steps: [{ candidates: [{ ref: 'e1' }], value: '{"a": 1}' }, { b: [2] }] });
    for (let length = 1; length < nested.length; length++) {
      const part = nested.slice(0, length);
      for (const reply of [part, fenced(part), `First ${ANSWER}, then ${part}`]) {
        expect(findJson(reply), reply).toHaveProperty('problem');
      }
    }
  });

  it.each([
    [`<think>Perhaps ${ANSWER}`, 'cut_off'],
    [`{"steps": [${ANSWER},]}`, 'malformed'],
    [`{steps: [${ANSWER}]}`, 'absent'],
    [`<think>${ANSWER}</think>`, 'absent'],
    ['I cannot see it.', 'absent'],
  ])('takes nothing from %s', (reply, problem) => {
    expect(findJson(reply)).toEqual({ problem });
  });
});
