// Fields that reformat a number.
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

const form = (event, divisor, options = '{ minimumFractionDigits: 2 }') => `<label lang="de">Amount
  <input id="amount" on${event}="value = (value.replace(/\\D/g, '') / ${divisor}).toLocaleString('de', ${options})"></label>
  <button onclick="hit(amount.value)">Pay</button>`;

it('pays the amount that was typed, or nothing', async () => {
  const { page, hits, show } = await scene({});
  const pay = () => page.act("type '123456' in Amount, then click Pay");
  for (const html of [form('input', 100), form('input', 1000), form('blur', 100), form('change', 100)]) {
    await show(html);
    expect((await refusal(pay())).code).toBe('no_effect');
  }
  for (const html of [form('blur', 1), form('input', 1, '{}')]) {
    await show(html);
    await pay();
  }
  expect(hits).toEqual(['123.456,00', '123.456']);
});
