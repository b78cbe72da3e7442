// A form's rows are numbered as they come, so a replay follows the row that is new or blank, and never its index.
import { describe, expect, it } from 'vitest';
import { refOf, refusal, scene, step } from './scene.js';
import { playwright, record, replay } from './task-scene.js';

const FIELDS = `<input aria-label="Item" name="item-#" value="@"><select aria-label="Size" name="size-#"><option>S<option>L</select>
  <input type="checkbox" aria-label="Gift" name="gift-#"><button type="button" onclick="this.closest('.line').remove()">Remove</button>`;
const LAYOUTS = {
  table: ['table', `<tr class="line"><td>${FIELDS.replace(/<(?=select|input t|button)/g, '<td><')}</tr>`],
  fieldsets: ['div', `<fieldset class="line"><legend>Line #</legend>${FIELDS}</fieldset>`],
};

/** A form whose saved rows are `state.items`. A run gives each row that was sent as `item size gift`. */
async function order(layout, state, options) {
  const [list, row] = LAYOUTS[layout];
  const at = await scene(
    {
      '/': () => `<h1>Order</h1><${list} id="list"></${list}><button id="add">Add line</button><button id="save">Save</button>
      <script>let count = 0;
      const line = (item, where) => list.insertAdjacentHTML(where, ${JSON.stringify(row)}.replaceAll('#', ++count).replace('@', item));
      for (const item of ${JSON.stringify(state.items)}) line(item, 'beforeend');
      add.onclick = () => ${state.isFull} || line('', '${state.where ?? 'beforeend'}');
      save.onclick = () => hit(JSON.stringify([...list.querySelectorAll('.line')].map((each) => {
        const [item, size, gift] = each.querySelectorAll('input,select');
        return { item: item.value, size: size.value, gift: gift.checked };
      })));</script>`,
    },
    options,
  );
  const run = async (items, more) => {
    Object.assign(state, { items }, more);
    const sent = await replay(at, { variables: { item: 'Cup' }, timeoutMs: 4000 });
    return sent.map((body) =>
      JSON.parse(body)
        .map(({ item, size, gift }) => `${item} ${size}${gift ? ' gift' : ''}`)
        .join(),
    );
  };
  return { at, run };
}

const saves = (page) => Promise.all([page.waitForResponse('**/hit'), page.getByText('Save').click()]);
const recorded = (at, script) =>
  record(
    at,
    playwright((page) => script(page).then(() => saves(page))),
    { variables: { item: 'Pen' } },
  );

describe('a row that a click added', () => {
  it.each([
    ['table', ['Ink', 'Pad']],
    ['table', []],
    ['fieldsets', ['Ink', 'Pad']],
  ])('is the one that today’s click adds: %s, learned beside %j', async (layout, items) => {
    const { at, run } = await order(layout, { items });
    await recorded(at, async (page) => {
      await page.getByText('Add line').click();
      await page.getByLabel('Size').last().selectOption('L');
      await page.getByLabel('Gift').last().check();
      await page.getByLabel('Item').last().fill('Pen');
      await page.getByText('Add line').click();
      await page.getByText('Remove').last().click();
    });
    expect(await run(['A', 'B', 'C', 'D'])).toEqual(['A S,B S,C S,D S,Cup L gift']);
    expect(await run(['A'], { where: 'afterbegin' })).toEqual(['Cup L gift,A S']);
    expect((await refusal(run(['A', 'B', 'C'], { isFull: true }))).code).toBe('diverged');
    expect(at.hits).toEqual([]);
  });
});

describe('a spare row', () => {
  it('is today’s first blank row, and none if all are taken', async () => {
    const { at, run } = await order('table', { items: ['Ink', '', '', ''] });
    await recorded(at, async (page) => {
      await page.getByLabel('Item').nth(1).fill('Pen');
      await page.getByLabel('Gift').nth(1).check();
      await page.getByLabel('Size').nth(2).selectOption('L');
      await page.getByLabel('Item').nth(2).fill('Box');
    });
    expect(await run(['A', 'B', '', '', ''])).toEqual(['A S,B S,Cup S gift,Box L, S']);
    expect((await refusal(run(['A', 'B', 'C']))).message).toContain('was empty');
    expect(at.hits).toEqual([]);
  });
});

describe('a remembered step that rests on an index', () => {
  it('does not type over what its field holds today', async () => {
    let names = ['', ''];
    const fields = () =>
      names.map((name, at) => `<input aria-label="Guest" name="guest${at}" value="${name}">`).join('');
    const at = await scene(
      { '/': fields },
      {
        answer: ({ prompt }) => ({
          steps: [step(refOf(prompt.replace('"Guest"', ''), '"Guest"'), { action: 'fill', value: '{{name}}' })],
        }),
      },
    );
    const adds = async (page) => {
      await page.goto(at.site.url);
      return page.act('enter {{name}} as a further guest', { variables: { name: 'Ann' } });
    };
    await adds(at.page);
    const { page } = await at.open({ mode: 'frozen' });
    expect((await adds(page)).source).toBe('memory');
    names = ['', 'Bob'];
    expect((await refusal(adds(page))).message).toContain('on other content');
    expect(await page.evaluate('document.body.lastChild.value')).toBe('Bob');
  });
});
