// Replays in which a click's request for data fails, and the page goes on showing what it had.
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { refusal, scene } from './scene.js';
import { acts, record, replay } from './task-scene.js';

const answers =
  (status) =>
  ({ response }) =>
    void response.writeHead(status).end();
const names =
  (list) =>
  ({ response }) =>
    void response.end(JSON.stringify(list));

/** A table that Next fills from `address`. */
const orders = (address, onFailure = '') =>
  `<h1>Orders</h1><label>Search <input id="query"></label><button onclick="load()">Next</button>
  <table><thead><tr><th>Customer<th></thead><tbody id="rows"></tbody></table><p role="alert" id="out"></p><script>
  const draw = (list) => { rows.innerHTML = list.map((name) => '<tr><td>' + name + '<td><button>Refund</button>').join(''); };
  rows.onclick = ({ target }) => hit(target.closest('tr').cells[0].textContent);
  const load = async () => { const reply = await fetch(${address}); if (reply.ok) draw(await reply.json()); else { ${onFailure} } };
  draw(['Ann', 'Bob']);</script>`;
const REDRAW = "draw(['Ann', 'Bob']);";

describe('a replay whose data did not come', () => {
  it.each([
    ['the old rows stay', orders("'/data'"), 500],
    ['the old rows stay after a 404', orders("'/data'"), 404],
    ['a search for a variable is throttled', orders("'/data?q=' + query.value", REDRAW), 429],
    ['it asked by an id', orders("'/data?shopId=7'", REDRAW), 503],
    ['the page complains', orders("'/data'", `${REDRAW} out.textContent = 'Loading failed';`), 500],
  ])('does not act when %s', async (_, html, status) => {
    const at = await scene({ '/': html, '/data': names(['Carl', 'Dora']) });
    const options = { variables: { who: 'Carl' } };
    await record(at, acts('type {{who}} in Search', 'click Next', 'click Refund in the first row'), options);
    expect(await replay(at, options)).toEqual(['Carl']);
    at.site.routes['/data'] = answers(status);
    const error = await refusal(replay(at, options));
    expect([error.code, error.wrote, at.hits]).toEqual(['diverged', 'no', []]);
    expect(error.message).toContain(`answered GET /data with ${status}`);
  });

  it('does not read the old rows', async () => {
    const at = await scene({ '/': orders("'/data'"), '/data': names(['Carl', 'Dora']) });
    await record(at, async ({ page }) => {
      await page.act('click Next');
      await page.extract('all customers', z.array(z.object({ customer: z.string() })), { as: 'customers' });
    });
    const run = () => at.page.task('the task', { url: at.site.url });
    expect((await run()).data).toEqual({ customers: [{ customer: 'Carl' }, { customer: 'Dora' }] });
    at.site.routes['/data'] = answers(500);
    expect((await refusal(run())).message).toContain('answered GET /data with 500');
  });

  it.each([
    ['a new screen', `main.innerHTML = '<h1>Review</h1><button onclick=hit(1)>Send</button>'`, ''],
    ['the same screen', '', '<button onclick="hit(1)">Send</button>'],
  ])('goes on to %s if only a widget lacks it', async (_, next, more) => {
    const html = `<main id="main"><h1>Details</h1><button onclick="fetch('/tips?at=' + Date.now()); ${next}">Next</button>${more}</main>`;
    const at = await scene({ '/': html, '/tips': 'A tip' });
    await record(at, acts('click Next', 'click Send'));
    at.site.routes['/tips'] = answers(500);
    expect(await replay(at)).toEqual(['1']);
  });
});
