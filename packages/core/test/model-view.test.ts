// What a model is shown and told, and the answers that end an instruction.
import { expect, it } from 'vitest';
import { BRIEFLY, refusal, scene } from './scene.js';

const promptOf = (request) => JSON.stringify(request);
const refsIn = (request, name) =>
  [...promptOf(request).matchAll(new RegExp(`${name}[^[]*\\[ref=(e\\d+)`, 'g'))].map(([, ref]) => ({
    ref,
    confidence: 0.9,
  }));

it('shows what is disabled, and a field’s lines to their end', async () => {
  const long = `${'Keep left. '.repeat(20)}\nRing twice.`;
  const { page, asked } = await scene(`<button disabled>09:00</button><textarea aria-label="Way">${long}</textarea>`, {
    answer: () => ({ data: 2, selected: true }),
  });
  await page.extract('wie viele Zeilen', { type: 'number' });
  expect(await page.outline()).toContain(JSON.stringify(long));
  expect(promptOf(asked[0])).toMatch(/09:00\\" \[disabled\].*\\\\nRing twice.*Today is \w+/);
});

it('takes "already so" for a success, and no bare lack of steps', async () => {
  const answers = [{ steps: [], already: true }, { steps: [] }, { steps: [], already: true }];
  const { page } = await scene('<p>Plan: Pro</p>', { answer: () => answers.shift() });
  expect(await page.act('make sure that I am on Pro')).toMatchObject({ source: 'model', steps: [] });
  expect((await refusal(page.act('get me a refund'))).code).toBe('not_found');
  expect((await refusal(page.act('click Upgrade', BRIEFLY))).code).toBe('not_found');
});

it('does a step to each that matches', async () => {
  const box = (name) => `<label><input type="checkbox" onchange="hit('${name}')"> ${name}</label>`;
  const answer = (request) => ({
    steps: [{ action: 'check', pick: 'label', each: true, candidates: refsIn(request, 'berry') }],
  });
  const { page, hits } = await scene(['Blueberry', 'Leek', 'Cranberry'].map(box).join(''), { answer });
  await page.act('I want all the fruit');
  expect(hits).toEqual(['Blueberry', 'Cranberry']);
});

it('names the keys that were pressed, and goes on for as many rounds as the work takes', async () => {
  let left = 8;
  const answer = () =>
    left-- > 0
      ? { steps: [{ action: 'press', pick: 'label', value: 'PageDown', candidates: [] }], more: true }
      : { steps: [] };
  const { page, asked } = await scene('<p>Slides</p>', { answer });
  expect((await page.act('leaf through to the end')).steps).toHaveLength(8);
  expect(promptOf(asked[1])).toContain('press PageDown in the page');
});
