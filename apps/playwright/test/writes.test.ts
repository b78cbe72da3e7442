import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

it('throws for a failed write, and rehearses and approves a task that Playwright’s own calls do', async () => {
  const { smart, site, hits } = await scene({
    '/': `<button onclick="fetch('/down', { method: 'POST' })">Sync</button>
      <form method="post" action="/pay"><label>Amount <input name="amount"></label><button>Pay</button></form>`,
    '/down': ({ response }) => void response.writeHead(500).end(),
  });
  expect(await refusal(smart.act('click Sync'))).toMatchObject({ code: 'write_failed', writes: [{ status: 500 }] });
  hits.length = 0;
  const pay = (amount, options) =>
    smart.task(
      'pay',
      async ({ page }) => {
        await page.getByLabel('Amount').fill(amount);
        await page.getByText('Pay').click();
      },
      { url: site.url, variables: { amount }, ...options },
    );
  const approve = ({ fields }) => fields[0].value !== '999';
  expect(await refusal(pay('999', { approve }))).toMatchObject({ code: 'write_declined', wrote: 'no' });
  expect(await pay('120', { approve })).toMatchObject({ saved: true, writes: [{ status: 200 }] });
  expect((await pay('750', { rehearse: true })).writes).toMatchObject([{ fields: [{ value: '750' }], sent: false }]);
  expect(hits).toEqual(['amount=120']);
});
