// A page that is drawn anew faster than the model answers.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { clicks, refusal, scene } from './scene.js';

it('asks the model no more than maxRetries times again', async () => {
  const offer = `<button id="buy" onclick="hit('bought')">Add for 1 EUR</button>
    <script>let price = 1; setInterval(() => buy.firstChild.data = 'Add for ' + ++price + ' EUR', 30)</script>`;
  const answer = (request) => sleep(200, clicks('Add for')(request));
  const { page, asked, hits } = await scene(offer, { answer, maxRetries: 1 });
  expect((await refusal(page.exists('a way to buy it'))).code).toBe('unstable');
  expect(asked.splice(0)).toHaveLength(2);
  expect((await refusal(page.act('get me one of these'))).message).toContain('changed each time');
  expect(asked).toHaveLength(2);
  expect(hits).toEqual([]);
});
