// Widgets that draw themselves: grids, editors, dropdowns and drawings. `benchmarks/widgets` has the real libraries.
import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene, twice } from './scene.js';
import { playwright, record, replay } from './task-scene.js';

const strings = (...keys) => ({
  type: 'array',
  items: {
    type: 'object',
    properties: Object.fromEntries(keys.map((key) => [key, { type: 'string' }])),
    required: keys,
  },
});

describe('a grid with a pinned column', () => {
  const pane = (rows) =>
    `<div role="rowgroup">${rows.map((cells, at) => `<div role="row" aria-rowindex="${at + 1}" style="display:flex;height:30px">${cells.map((cell) => `<div role="${at ? 'gridcell' : 'columnheader'}" tabindex="-1" style="width:100px">${cell}</div>`).join('')}</div>`).join('')}</div>`;
  const recall = (name) => `<button onclick="hit('${name}')">Recall</button>`;
  const grid = (
    keeps,
  ) => `<h1>Ships</h1><div role="grid" style="display:flex">${pane([['Name'], ['Petrel'], ['Osprey']])}
    ${pane([
      ['Port', 'Actions'],
      ['Bergen', recall('Petrel')],
      ['Cadiz', recall('Osprey')],
    ])}</div><script>
    onkeydown = ({ key, target }) => {
      if (key !== 'Enter') return;
      if (target.role === 'gridcell') return (target.innerHTML = '<input style="width:80px">'), target.firstChild.focus();
      const cell = target.parentNode;
      cell.textContent = ${keeps} ? target.value : 'Bergen';
      hit(cell.parentNode.ariaRowIndex + ' ' + cell.textContent);
    }</script>`;

  it('has one record in each row, whose cells are edited by their columns', async () => {
    const at = await scene(grid(true));
    expect(await twice(at, ["click Recall in the 'Osprey' row", "set Port to 'Riga' in the 'Osprey' row"])).toEqual([
      'Osprey',
      '3 Riga',
    ]);
    await at.page.act("set Port to 'Oslo' in the 'Petrel' row");
    const ships = [
      { name: 'Petrel', port: 'Oslo' },
      { name: 'Osprey', port: 'Riga' },
    ];
    expect(await at.page.extract('all ships', strings('name', 'port'))).toEqual(ships);
    for (const { name, port } of ships)
      expect(await at.page.extract(`the port of '${name}'`, { type: 'string' })).toBe(port);
  });

  it('says so if a cell does not keep its value', async () => {
    const { page } = await scene(grid(false));
    expect((await refusal(page.act("set Port to 'Riga' in the 'Petrel' row"))).summary).toContain(
      'does not show the value',
    );
  });
});

it('places a cell by where it stands, in a grid that counts its headers from the first that is drawn', async () => {
  const row = (role, index, cells) =>
    `<div role="row" aria-rowindex="${index}" style="display:flex">${cells.map(([at, text]) => `<div role="${role}" aria-colindex="${at}" style="width:100px">${text}</div>`).join('')}</div>`;
  const { page } = await scene(
    `<h1>Ships</h1><div role="grid" aria-colcount="9">${row('columnheader', 1, [
      [1, 'Name'],
      [2, 'Port'],
    ])}${row('gridcell', 2, [
      [2, 'Tern'],
      [3, 'Split'],
    ])}</div>`,
  );
  expect(await page.extract('all ships', strings('name', 'port'))).toEqual([{ name: 'Tern', port: 'Split' }]);
});

describe('an editor that draws its text', () => {
  /** It shows only its last line, and closes each bracket that is typed as a key. */
  const EDITOR = `<label>Query</label><div style="position:relative;height:99px" onmousedown="event.preventDefault(); keys.focus()">
    <div id="keys" role="textbox" tabindex="0" style="position:absolute;width:0;height:9px"></div><div id="drawn" style="cursor:text;white-space:pre"></div></div>
    <button onclick="hit(text)">Run</button><script>
    let [text, isSelected] = ['-- log\\nselect 1', false];
    const insert = (more) => { text = (isSelected ? '' : text) + more; isSelected = false; drawn.textContent = text.split('\\n').at(-1) };
    insert('');
    (keys.editContext = new EditContext()).ontextupdate = (event) => insert(event.text === '(' ? '()' : event.text);
    keys.onkeydown = (event) => { if (event.ctrlKey && /^(a|End)$/i.test(event.key)) { event.preventDefault(); isSelected = event.key !== 'End' } };
    keys.oncopy = (event) => { event.preventDefault(); event.clipboardData.setData('text/plain', isSelected ? text : '') };
    keys.onpaste = (event) => { event.preventDefault(); insert(event.clipboardData.getData('text/plain')) }</script>`;
  const typing = (text, selectsAll = true) =>
    playwright(async (tab) => {
      await tab.click('#drawn');
      if (selectsAll) await tab.keyboard.press('Control+A');
      await tab.keyboard.type(text);
      await tab.evaluate('new Promise((done) => setTimeout(done, 100))');
      await tab.getByText('Run').click();
    });

  it('is read whole, added to and replaced', async () => {
    const at = await scene(EDITOR);
    expect(await at.page.extract('the query', { type: 'string' })).toBe('-- log\nselect 1');
    const sent = await twice(at, ["append '0' to Query", 'click Run', "type 'f(' in the editor", 'tap Run']);
    expect(sent).toEqual(['-- log\nselect 10', 'f(']);
  });

  it('is not a panel that has a hidden field to copy from', async () => {
    const { page } = await scene(
      `<div style="position:relative;height:99px"><textarea style="position:absolute;width:1px;height:1px;padding:0;border:0"></textarea><p>Code: <b>X7</b></p></div>`,
    );
    expect(await page.extract('the code', { type: 'string' })).toBe('X7');
  });

  it('is recorded if all of its text is replaced by just what was typed', async () => {
    const at = await scene(EDITOR);
    await record(at, typing('drop it'), { variables: { query: 'drop it' } });
    expect(await replay(at, { variables: { query: 'keep(it)' } })).toEqual(['keep(it)']);
    const unsaved = async (agent) => (await at.page.task('other', agent, { url: at.site.url })).unsaved;
    expect(await unsaved(typing('f(x'))).toContain('changed the text');
    expect(await unsaved(typing('2', false))).toContain('a part of the text');
  });
});

it('chooses in the dropdown that is drawn for a hidden select, where the option under the keys says that it is selected', async () => {
  const at =
    await scene(`<label for="tags">Tags</label><select id="tags" multiple aria-hidden="true" style="position:absolute;width:1px;clip:rect(0 0 0 0)"></select>
    <span><span id="shown" role="combobox" tabindex="0" aria-activedescendant="first" onclick="list.hidden = false">None</span></span>
    <ul id="list" role="listbox" aria-multiselectable="true" hidden onclick="hit(shown.textContent = event.target.textContent); this.hidden = true">
    <li id="first" role="option" aria-selected="true">Bulk<li role="option">Chilled</ul>`);
  expect(await twice(at, ["select 'Bulk' in Tags"])).toEqual(['Bulk']);
});

it('types a date in its parts, and in a picker that takes it only at Tab', async () => {
  const part = (most) =>
    `<span role="spinbutton" tabindex="0" aria-valuemax="${most}" onfocus="this.typed = ''" onkeydown="this.ariaValueNow = Number(this.typed += event.key)">__</span>`;
  const at = await scene(`<div role="group" aria-label="From" id="from">${part(31)}.${part(12)}.${part(9999)}</div>
    <label>Until <input aria-haspopup="dialog" onkeydown="event.key === 'Tab' && hit(value)" onblur="value = value.replace(/.*-13-.*/, '')"></label>`);
  expect(await twice(at, ["set From to '2031-05-07'", "set Until to '2031-06-01'"])).toEqual(['2031-06-01']);
  expect(await at.page.evaluate('[...from.children].map((each) => each.ariaValueNow).join()')).toBe('7,5,2031');
  expect((await refusal(at.page.act("set Until to '2031-13-01'"))).summary).toContain('did not keep the date');
});

it('reaches a shape through its own label, and not through another’s', async () => {
  const label = (name, x) => `<text x="${x}" y="20" pointer-events="none">${name}</text>`;
  const at =
    await scene(`<svg width="400" height="40"><g cursor="pointer" onclick="hit('Cellar')"><rect width="300" height="30"/>${label('Cellar', 9)}</g>
    <g cursor="pointer">${label('Pantry', 200)}</g></svg>`);
  expect(await twice(at, ["click 'Cellar'"])).toEqual(['Cellar']);
  expect((await refusal(at.page.act("click 'Pantry'", BRIEFLY))).summary).toContain('covered');
});

it('records a click with a key held, and a field that only its row’s first field names', async () => {
  const row = (name) =>
    `<li><div><span>Tag</span><div><input value="${name}"></div></div><span>is</span><div><span>Text</span><div><input value="none"></div></div>`;
  const page = (names) =>
    `<ol>${names.map(row).join('')}</ol><button onclick="hit([event.altKey, ...[...document.querySelectorAll('input')].map((each) => each.value)])">Save</button>`;
  const at = await scene(page(['colour', 'aisle']));
  const agent = playwright(async (tab) => {
    await tab.locator('input').last().fill('north');
    await tab.getByText('Save').click({ modifiers: ['Alt'] });
  });
  await record(at, agent, { variables: { where: 'north' } });
  at.site.routes['/'] = page(['aisle', 'colour']);
  expect(await replay(at, { variables: { where: 'south' } })).toEqual(['true,aisle,south,colour,none']);
});
