// Controls whose server has the last word.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

it('judges each change of a control by the state that it was asked for', async () => {
  const { page, hits, show } = await scene({ '/hit': () => sleep(60, '') });

  await show(`<label><input id="box" type="checkbox" checked>Reminders</label>
    <button role="switch" aria-checked="false" onclick="const on = ariaChecked !== 'true'; hit(on).then(() => ariaChecked = on)">Alerts</button>
    <script>let kept = true;
    box.onclick = () => { const wanted = box.checked; box.checked = kept; hit(wanted).then(() => box.checked = kept = wanted) }</script>`);
  for (const step of ['uncheck Reminders', 'check Reminders', 'uncheck Reminders', 'check Alerts', 'uncheck Alerts'])
    await page.act(step);
  expect(hits.splice(0)).toEqual(['false', 'true', 'false', 'true', 'false']);

  await show(`<label>Plan <select onchange="hit(value).then(() => value === 'Max' && (value = 'Pro'))">
    <option>Free<option>Pro<option>Max</select></label>
    <label><input type="checkbox" onclick="hit(checked).then(() => checked = true)">Locked</label>`);
  await page.act("select 'Pro' in Plan");
  expect((await refusal(page.act("select 'Max' in Plan"))).code).toBe('no_effect');
  await page.act('check Locked');
  expect((await refusal(page.act('uncheck Locked'))).code).toBe('no_effect');
  expect(hits).toEqual(['Pro', 'Max', 'true', 'false']);
});
