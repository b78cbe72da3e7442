import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { BRIEFLY, clicks, refOf, refusal, scene, step, table } from './scene.js';
import { button, each, SHAPES } from './shapes.js';

describe.each(Object.entries(SHAPES))('an owner among %s', (_, render) => {
  it('is followed through a re-sort, and neither a near nor another one stands in for it', async () => {
    const { page, show, hits, asked, entries } = await scene(render(['Ann', 'Bob', 'Cy']), {
      answer: clicks('"Delete"', '"Bob"'),
    });
    await page.act('get rid of Bob');
    for (const names of [['Zed', 'Cy', 'Ann', 'Bob'], ['Bob']]) {
      await show(render(names));
      expect((await page.act('get rid of Bob')).source).toBe('memory');
    }
    for (const names of [['Ann', 'Bobby', 'Bob Jr'], ['Ann']]) {
      await show(render(names));
      expect((await refusal(page.act('get rid of Bob', BRIEFLY))).code).toBe('owner_missing');
    }
    await show(render(['Bob', 'Ann', 'Bob']));
    expect((await refusal(page.act('get rid of Bob'))).code).toBe('ambiguous');
    expect([hits, asked.length]).toEqual([Array(3).fill('Delete Bob'), 1]);
    expect(await entries()).toMatchObject([{ revision: 1 }]);
  });

  it('is captured when it is alone on the page', async () => {
    const { page, show, hits } = await scene(render(['Bob']));
    const remove = (name, options) => page.act(`click Delete in the '${name}' row`, options);
    await remove('Bob');
    await show(render(['Ann']));
    expect((await refusal(remove('Bob', BRIEFLY))).code).toBe('owner_missing');
    await show(render(['Ann', 'Bob', 'Cy']));
    await remove('Cy');
    expect(hits).toEqual(['Delete Bob', 'Delete Cy']);
  });
});

describe('look-alikes', () => {
  it('that differ only in their text are told apart after a shuffle', async () => {
    const list = (names) =>
      `<ul onclick="hit(event.target.textContent)">${each(names, (name) => `<li>${name}</li>`)}</ul>`;
    const { page, show, hits } = await scene(list(['One', 'Two', 'Three', 'Four', 'Five']));
    await page.act('click Four');
    await show(list(['Four', 'Five', 'Two', 'One', 'Three']));
    expect((await page.act('click Four')).source).toBe('memory');
    expect(hits).toEqual(['Four', 'Four']);
  });

  it('are told apart by the key’s own column', async () => {
    const staff = (rows, swap = false) => {
      const cells = (tag, a, b) =>
        swap ? `<${tag}>${b}</${tag}><${tag}>${a}</${tag}>` : `<${tag}>${a}</${tag}><${tag}>${b}</${tag}>`;
      return `<table><tr>${cells('th', 'Name', 'Mentor')}<th></th></tr>${each(rows, ([name, mentor]) => `<tr>${cells('td', name, mentor)}<td>${button('Delete', name)}</td></tr>`)}</table>`;
    };
    const rows = [
      ['Bob', 'Ann'],
      ['Ann', 'Cy'],
      ['Cy', 'Bob'],
    ];
    const { page, show, hits } = await scene(staff(rows));
    const remove = (options) => page.act("click Delete in Ann's row", options);
    await remove();
    await show(staff(rows, true));
    await remove();
    await show(staff([rows[0], rows[2]], true));
    expect((await refusal(remove(BRIEFLY))).code).toBe('owner_missing');
    expect(hits).toEqual(['Ann', 'Ann']);
  });

  it('in a reply do not stand in for the comment’s own', async () => {
    const comment = (who, own, replies = '') =>
      `<div class="comment"><b>${who}</b>${own ? button('Hide', who) : ''}${replies}</div>`;
    const thread = (own) => comment('Ann', own, comment('Bob', true)) + comment('Cy', true);
    const { page, show, hits } = await scene(thread(true));
    await page.act("click Hide in the 'Ann' item");
    await show(thread(false));
    await refusal(page.act("click Hide in the 'Ann' item", BRIEFLY));
    expect(hits).toEqual(['Ann']);
  });

  it.each([
    ['list items', (name, own, inner) => `<li>${name} ${own}${inner && `<ul>${inner}</ul>`}</li>`],
    [
      'folds',
      (name, own, inner) =>
        `<li>${inner ? `<details open><summary>${name}</summary><ul>${inner}</ul></details>` : `${name} ${own}`}</li>`,
    ],
    ['divs', (name, own, inner) => `<div class="node"><b>${name}</b> ${own}${inner && `<div>${inner}</div>`}</div>`],
  ])('in a tree of %s belong to their own node', async (_, node) => {
    const file = node('a.txt', button('Delete', 'a.txt'), '');
    const { page, hits } = await scene(`<ul>${node('Docs', '', file)}${node('Pics', '', node('b.png', '', ''))}</ul>`);
    for (const instruction of ["click Delete in the 'Docs' item", 'click Delete for Docs'])
      expect((await refusal(page.act(instruction, BRIEFLY))).code).toBe('not_found');
    await page.act("click Delete in the 'a.txt' item in the 'Docs' item");
    expect(hits).toEqual(['a.txt']);
  });

  it('in a nested item are reached by that item’s name, and not by their kind', async () => {
    const { page, hits } = await scene(
      `<ul><li>Docs<ul><li><label><input type="checkbox" onchange="hit('a.txt')">a.txt</label></ul><li>Pics</ul>`,
    );
    await refusal(page.act("check the checkbox in the 'Docs' item", BRIEFLY));
    expect(hits).toEqual([]);
    await page.act("check 'a.txt' in the 'Docs' item");
    expect(hits).toEqual(['a.txt']);
  });

  it('are not named by a column that refers to other records, and the refusal says so', async () => {
    const row = ([name, manager]) => `<tr><td>${name}<td>${manager}<td>${button('Delete', name)}`;
    const { page, hits } = await scene(
      `<table><tr><th>Name<th>Manager<th>${row(['Bob', 'Oslo'])}${row(['Dan', 'Rome'])}</table>`,
    );
    const remove = (name, options) => page.act(`click Delete in the '${name}' row`, options);
    const said = '"Rome" stands under "Manager" in the row for "Dan"';
    expect((await refusal(remove('Rome', BRIEFLY))).message).toContain(said);
    await remove('Bob');
    expect((await refusal(remove('Rome', BRIEFLY))).message).toContain(said);
    expect(hits).toEqual(['Bob']);
  });

  it('are not reached through a row that has lost its control', async () => {
    const { page, show, hits } = await scene(SHAPES['plain divs'](['Ann', 'Bob']));
    await page.act("click Delete in the 'Ann' row");
    await show(`<div><div><span>Ann</span></div><div><span>Bob</span>${button('Delete')}</div></div>`);
    await refusal(page.act("click Delete in the 'Ann' row", BRIEFLY));
    await refusal(page.act('click Delete in the row of Ann', BRIEFLY));
    expect(hits).toEqual(['Delete Ann']);
  });

  it('may be named by a first name, where no row has so short a name', async () => {
    const { page, show, hits } = await scene(table(['Ann Lee', 'Bob Ray']));
    const remove = (name, options) => page.act(`click Delete in the '${name}' row`, options);
    await remove('Ann');
    expect((await remove('Bob')).source).toBe('memory');
    await show(table(['Ann Cole', 'Gadget', 'Widget Pro']));
    expect((await refusal(remove('Ann', BRIEFLY))).code).toBe('owner_missing');
    expect((await refusal(page.act('click Delete in the row of Widget', BRIEFLY))).code).toBe('owner_missing');
    expect(hits).toEqual(['Delete Ann Lee', 'Delete Bob Ray']);
  });

  it('are not named by part of a new value’s key where the rules would refuse it', async () => {
    const { page, show, hits } = await scene(table(['Alice Smith', 'Bob Jones']));
    const remove = (u, options) => page.act("click Delete in the '{{u}}' row", { variables: { u }, ...options });
    await remove('Alice');
    for (const [value, names] of [
      ['iPhone 15', ['iPhone 15 Pro', 'Pixel 8']],
      ['iPhone 15', ['iPhone 15 Pro']],
      ['Cy Young', ['Cy Young Jr', 'Bob Jones']],
      ['Acme', ['Acme Smith', 'Globex']],
    ]) {
      await show(table(names));
      expect([names, (await refusal(remove(value, BRIEFLY))).code]).toEqual([names, 'owner_missing']);
    }
    await show(table(['Cy Young', 'Bob Jones']));
    expect((await remove('Cy')).source).toBe('memory');
    expect(hits).toEqual(['Delete Alice Smith', 'Delete Cy Young']);
  });

  it('are named by a value in the same place of the same words', async () => {
    const { page, show, hits } = await scene(table(['Order 7', 'Order 8']));
    const remove = (n, options) => page.act("click Delete in the '{{n}}' row", { variables: { n }, ...options });
    await remove('7');
    await show(table(['Draft', 'Order 9', 'Order 10 copy']));
    expect((await remove('9')).source).toBe('memory');
    expect((await refusal(remove('10', BRIEFLY))).code).toBe('owner_missing');
    expect(hits).toEqual(['Delete Order 7', 'Delete Order 9']);
  });

  it('on another person’s page are not taken for the one that the instruction names', async () => {
    const profile = (name) => `<h1>${name}</h1><p>Member since 2019</p>${button('Suspend', name)}${button('Message')}`;
    const { page, show, hits, open } = await scene(profile('Ann Lee'), { answer: clicks('"Suspend"') });
    await page.act('suspend Ann');
    await show(profile('Bob Lee'));
    await refusal((await open({ mode: 'frozen' })).page.act('suspend Ann', BRIEFLY));
    expect(hits).toEqual(['Ann Lee']);
  });
});

describe('a table’s column', () => {
  const plans = (names, corner = 'th') =>
    `<table><tr><${corner}></${corner}>${each(names, (name) => `<th><div>${name}</div><div>$9</div>`)}
      <tr><td>Order${each(names, (name) => `<td>${button('Buy', name)}`)}</table>`;

  it.each([
    ['click Buy in the Pro column', 'th'],
    ["click Buy in the 'Pro' column", 'td'],
    ['click Buy for Pro', 'th'],
    ['get the dearer plan', 'th'],
  ])('is followed by its header: %s', async (instruction, corner) => {
    const answer = ({ prompt }) => ({ steps: [step([...prompt.matchAll(/"Buy".*?\b(e\d+)/g)].at(-1)[1])] });
    const { page, show, hits } = await scene(
      plans(['Basic', 'Pro'], corner),
      instruction.startsWith('get') ? { answer } : {},
    );
    await page.act(instruction);
    await show(plans(['Pro', 'Basic'], corner));
    expect((await page.act(instruction)).source).toBe('memory');
    await show(plans(['Basic', 'Pro Plus'], corner));
    const error = await refusal(page.act(instruction, BRIEFLY));
    expect([error.code, hits]).toEqual(['owner_missing', ['Pro', 'Pro']]);
    expect(error.message).toContain('The columns there are "Basic", "Pro Plus"');
  });

  it('and a row name one cell, for any values', async () => {
    const rights = (columns, roles) =>
      `<table><tr><th>Role${each(columns, (column) => `<th>${column}`)}${each(roles, (role) => `<tr><th>${role}${each(columns, (column) => `<td><input type="checkbox" onchange="hit('${role} ${column}')">`)}`)}</table>`;
    const { page, show, hits } = await scene(rights(['Read', 'Write'], ['Editor', 'Viewer']));
    const grant = (column, role, options) =>
      page.act(`check the checkbox in the '${column}' column in the '${role}' row`, options);
    await grant('Read', 'Editor');
    await show(rights(['Write', 'Read'], ['Viewer', 'Editor']));
    expect([(await grant('Read', 'Editor')).source, (await grant('Write', 'Viewer')).source]).toEqual([
      'memory',
      'memory',
    ]);
    await refusal(grant('Erase', 'Viewer', BRIEFLY));
    await refusal(page.act("check the checkbox in the Editor column in the 'Editor' row", BRIEFLY));
    expect(hits).toEqual(['Editor Read', 'Editor Read', 'Viewer Write']);
  });
});

describe('an element that is really gone', () => {
  it('gets no stand-in from the rules or the model, and its engram stays as it was', async () => {
    const answer = (request) => clicks(request.index === 0 ? 'button "Discard"' : '"Save"')(request);
    const { page, show, hits, entries } = await scene(`<h2>Discard</h2>${button('Save')}${button('Discard')}`, {
      answer,
    });
    await page.act('throw it away');
    await page.act('click Discard');
    const before = await entries();
    await show(`<h2>Discard</h2>${button('Save')}`);
    for (const instruction of ['throw it away', 'click Discard']) {
      expect((await refusal(page.act(instruction, { timeoutMs: 2500 }))).code).toBe('not_found');
    }
    expect([hits, await entries()]).toEqual([['Discard', 'Discard'], before]);
  });

  it('leaves the neighbouring field empty, even when that takes over its name', async () => {
    const fields = (labels) =>
      each(labels, (label, index) => `<label>${label} <input name="line${index}" oninput="hit('${label}')"></label>`);
    const { page, show, hits } = await scene(fields(['Email', 'Backup email']));
    await page.act("type 'a' in Email");
    await show(fields(['Backup email']));
    expect((await refusal(page.act("type 'a' in Email", BRIEFLY))).code).toBe('not_found');
    expect(hits).toEqual(['Email']);
  });

  it('is not replaced by the model with one from another row', async () => {
    const answer = (request) => clicks('"Delete"', request.index === 0 ? '"Bob"' : '"Ann"')(request);
    const { page, show, hits, asked } = await scene(table(['Ann', 'Bob']), { answer });
    await page.act('get rid of Bob');
    await show(table(['Ann', 'Bob']).replace(/<button onclick="hit\('Delete Bob.*?<\/button>/, ''));
    const error = await refusal(page.act('get rid of Bob', { timeoutMs: 2500 }));
    expect([error.code, hits, asked.length]).toEqual(['not_found', ['Delete Bob'], 2]);
  });

  it('is not taken from a near row by the model, even the first time', async () => {
    const { page, hits } = await scene(table(['Order 99', 'Order 1001']), {
      answer: clicks('"Delete"', '"Order 1001"'),
    });
    await refusal(page.act("get rid of 'Order 100'", BRIEFLY));
    expect((await refusal(page.act("click Delete in the 'Order 100' row", BRIEFLY))).code).toBe('owner_missing');
    expect(hits).toEqual([]);
  });
});

describe('a pick', () => {
  const results = (
    names,
    heading = 'Results',
  ) => `<nav><ul><li><a href="#a">Home</a></li><li><a href="#b">Help</a></li></ul></nav>
    <h2>${heading}</h2><ol class="results">${each(names, (name) => `<li><a href="#${name}" onclick="hit('${name}')">${name}</a><p>About ${name}</p></li>`)}</ol>`;

  it('by position is a place in a list, whoever holds it', async () => {
    const { page, show, hits, asked } = await scene(results(['Oak', 'Elm', 'Ash']), {
      answer: clicks('"Oak"', '', { pick: 'position' }),
    });
    const instructions = ['open the top hit', 'click the second result', 'click the last result'];
    for (const instruction of instructions) await page.act(instruction);
    await show(results(['Fir', 'Oak', 'Yew', 'Box']));
    for (const instruction of instructions) expect((await page.act(instruction)).source).toBe('memory');
    expect([hits, asked.length]).toEqual([['Oak', 'Elm', 'Ash', 'Fir', 'Oak', 'Box'], 1]);
  });

  it('by position does not move to another list, or down past a row with no control', async () => {
    const { page, show, hits, open } = await scene(table(['Ann', 'Bob']) + results(['Oak', 'Elm']));
    await page.act('click the first result');
    await page.act('click Delete in the first row');
    await show(
      table(['Ann', 'Bob', 'Cy']).replace(/<button.*?<\/button>/, '') + results(['Fir', 'Yew'], 'You may also like'),
    );
    const frozen = await open({ mode: 'frozen' });
    await refusal(frozen.page.act('click the first result', BRIEFLY));
    await refusal(frozen.page.act('click Delete in the first row', BRIEFLY));
    expect(hits).toEqual(['Oak', 'Delete Ann']);
  });

  it('by position waits for the results of what was just typed', async () => {
    const html = `<label>Find <input oninput="clearTimeout(window.t); t = setTimeout(() => draw(this.value), 400)"></label><ul class="results"></ul><script>
      const draw = (word) => (document.querySelector('ul').innerHTML = [1, 2].map((n) => '<li><a href="#" onclick="hit(this.text)">' + word + n + '</a></li>').join(''));
      draw('old')</script>`;
    const { page, hits } = await scene(html);
    for (const word of ['oak', 'elm']) {
      await page.act(`type '${word}' in Find`);
      await page.act('click the first result');
    }
    expect(hits).toEqual(['oak1', 'elm1']);
  });

  it('by content is judged again on another day', async () => {
    const { page, asked } = await scene(
      each([24, 25, 26], (day) => button(day)),
      { answer: clicks('"25"', '', { pick: 'content' }) },
    );
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    const sources = [];
    for (const now of ['2031-03-21T09:00', '2031-03-21T17:00', '2031-03-22T09:00']) {
      vi.setSystemTime(now);
      sources.push((await page.act('four days from today')).source);
    }
    expect(sources).toEqual(['model', 'memory', 'model']);
    expect(asked[1].prompt).toContain('Today is Sat Mar 22 2031');
  });

  it.each(['content', 'label'])(
    'by content, which the model calls %s, holds only while the text is unchanged',
    async (pick) => {
      const shop = (prices, clock) =>
        `<p>It is ${clock}</p><ul>${each(Object.entries(prices), ([name, price]) => `<li>${name} <b class="p">$${price}</b> ${button('Buy', name)}</li>`)}</ul>`;
      const answer = ({ prompt, index }) => ({
        steps: [step(refOf(prompt, '"Buy"', index ? '"Elm"' : '"Oak"'), { pick })],
      });
      const { page, show, hits, entries } = await scene(shop({ Oak: 5, Elm: 9 }, '09:00'), { answer });
      const sources = [];
      for (const [prices, clock] of [
        [{ Oak: 5, Elm: 9 }, '09:00'],
        [{ Oak: 5, Elm: 9 }, '09:05'],
        [{ Oak: 5, Elm: 2 }, '09:10'],
      ]) {
        await show(shop(prices, clock));
        sources.push((await page.act('buy the cheapest')).source);
      }
      expect([sources, hits]).toEqual([
        ['model', 'memory', 'model'],
        ['Oak', 'Oak', 'Elm'],
      ]);
      expect((await entries())[0].value.variants).toHaveLength(1);
    },
  );
});

it.each([
  ['had no footer', ''],
  ['had one', '<footer>Acme</footer>'],
])("a footer's field does not stand in for one on a page that %s", async (_, footer) => {
  const field = (name) => `<label>${name} <input oninput="value === 'b' && hit(value)"></label>`;
  const { page, show, hits, open } = await scene(`<h1>Sign in</h1>${field('Email')}${footer}`);
  await page.act("type 'a' in Email");
  await show(`<h1>Sign in</h1>${field('Phone')}<footer>${field('Email')}</footer>`);
  for (const tab of [page, (await open({ mode: 'frozen' })).page])
    expect((await refusal(tab.act("type 'b' in Email", BRIEFLY))).code).toBe('not_found');
  expect(hits).toEqual([]);
});
