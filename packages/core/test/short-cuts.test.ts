// A warm step reads only the elements near its key, and only the names that could be its own. That must hide no rival.
import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene, table, twice } from './scene.js';
import { button, each, SHAPES } from './shapes.js';

const CROWD = Array.from({ length: 40 }, (_, index) => `Bobby ${index}`);
const inShadow = (html) => `<div><template shadowrootmode="open">${html}</template></div>`;

const LISTS = {
  ...SHAPES,
  'rows beside a shadow root': (names) => inShadow(button('Help')) + table(names),
  'rows with buttons in shadow roots': (names) =>
    `<ul>${each(names, (name) => `<li>${name} ${inShadow(button('Delete', `Delete ${name}`))}</li>`)}</ul>`,
};

describe('in a long list', () => {
  it.each(Object.entries(LISTS))('of %s, an owner is found, missed or doubled as in a short one', async (_, render) => {
    const { page, show, hits } = await scene(render(['Ann', 'Bob', ...CROWD]));
    const remove = (options) => page.act("click Delete in the 'Bob' row", options);
    await remove();
    await show(render([...CROWD, 'Bob', 'Ann']));
    expect((await remove()).source).toBe('memory');
    await show(render([...CROWD, 'Bob Jr']));
    expect((await refusal(remove(BRIEFLY))).code).toBe('owner_missing');
    await show(render(['Bob', ...CROWD, 'Bob']));
    expect((await refusal(remove())).code).toBe('ambiguous');
    expect(hits).toEqual(['Delete Bob', 'Delete Bob']);
  });

  it.each([
    ['three cells', 3, (cells) => cells],
    ['seven cells in a wrapper', 7, (cells) => `<div style="display: contents">${cells}</div>`],
    ['more cells than are measured at a time', 130, (cells) => cells],
  ])('a line of %s is whole wherever it stands in a flat grid', async (_, columns, wrap) => {
    const names = Array.from({ length: columns > 100 ? 6 : 110 }, (_, index) => `Guest ${index}`);
    const line = (first, last) => wrap(`<span>${first}</span>${'<i>-</i>'.repeat(columns - 2)}${last}`);
    const rows = each(names, (name) => line(name, button('Delete', name)));
    const { page, hits } = await scene(
      `<div style="display: grid; grid-template-columns: repeat(${columns}, auto)">${line('Name', '<b>Actions</b>')}${rows}</div>`,
    );
    const wanted = [0, 1, 2, 5, 31, 32, 33, 65, 66, 98, 99, 100, 109].flatMap((index) => names[index] ?? []);
    for (const name of wanted) await page.act("click Delete in the '{{name}}' row", { variables: { name } });
    await expect.poll(() => hits).toEqual(wanted);
  });

  it('a second owner inside a shadow root is a rival', async () => {
    const { page, show, hits } = await scene(table(['Bob', ...CROWD]));
    await page.act("click Delete in the 'Bob' row");
    await show(table(['Bob', ...CROWD]) + inShadow(table(['Ann', 'Bob'])));
    expect((await refusal(page.act("click Delete in the 'Bob' row"))).code).toBe('ambiguous');
    expect(hits).toEqual(['Delete Bob']);
  });

  it('a field with no label has a rival in a second row with its key', async () => {
    const row = (name, index) =>
      `<tr><td>${name}<td><input type="checkbox" onchange="hit('${name}')"> Seat ${name === 'Bob' ? index : 0}`;
    const list = (names) => `<table><tr><th>Name<th></tr>${each(names, row)}</table>`;
    const { page, show, hits } = await scene(list(['Bob', ...CROWD]));
    const tick = () => page.act("check the checkbox in the 'Bob' row");
    await tick();
    await show(list(['Bob', 'Ann', ...CROWD]));
    expect((await tick()).source).toBe('memory');
    await show(list(['Bob', ...CROWD, 'Bob']));
    expect((await refusal(tick())).code).toBe('ambiguous');
    expect(hits).toEqual(['Bob', 'Bob']);
  });
});

describe('text that is no part of a name', () => {
  it.each([
    ['hidden', '<span hidden>Saving</span>'],
    ['invisible', '<span style="visibility: hidden"><b>Saving</b></span>'],
    ['hidden from readers', '<span aria-hidden="true"><b>disk</b></span>'],
    ['in a popup', '<span role="dialog">Tip</span>'],
  ])('does not put a button out of the running when it is %s', async (_, extra) => {
    const stage = await scene(`<button onclick="hit('saved')">${extra}<span>Save</span></button>${button('Cancel')}`);
    expect(await twice(stage, ['click the Save button'])).toEqual(['saved']);
  });

  it('does not hide a switch that shows its state', async () => {
    const flip = "this.ariaChecked = 'true'; this.textContent = 'On'; hit('on')";
    const stage = await scene(
      `<p>Alerts <button role="switch" aria-checked="false" onclick="${flip}">Off</button></p>`,
    );
    expect(await twice(stage, ['check Alerts'])).toEqual(['on']);
  });
});
