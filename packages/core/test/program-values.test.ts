// Where a task's values come from: forms of a variable, the page, a field's own content, or a whole list.

import { hostOf } from '@engram/core/host';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { runTrials, shareAlone, WANTED_ALONE } from '../../../testing/programs/trials.js';
import { field, follow, paged, program, SAVE, save } from './program-scene.js';
import { scene } from './scene.js';
import { dryRun } from './task-scene.js';

it('sends what a random program would, after three demonstrations at most', async () => {
  const scenes = await Promise.all([scene(''), scene('')]);
  const stages = scenes.map(({ page, site }) => ({ page, site, session: hostOf(page).driver.session }));
  const trials = await runTrials(stages, 0, 12);
  expect(trials.filter(({ verdict }) => verdict === 'wrong')).toEqual([]);
  const refused = trials.filter(({ verdict }) => verdict === 'refused');
  expect(shareAlone(trials), JSON.stringify(refused, null, 1)).toBeGreaterThanOrEqual(WANTED_ALONE);
});

it('makes a slug, a date and an amount of today’s values, and refuses a date that it cannot read', async () => {
  const task = await program(['Slug', 'Due', 'Sum'].map((each) => field(each)).join('') + SAVE, async (tab) => {
    for (const [label, text] of [
      ['Slug', 'creme-brulee'],
      ['Due', '17 May 2031'],
      ['Sum', '1,250.50'],
    ])
      await tab.getByLabel(label).fill(text);
    await save(tab);
  });
  const { doubts } = await task.shown({ title: 'Crème Brûlée', due: '2031-05-17', sum: 1250.5 }, [
    'creme-brulee|17 May 2031|1,250.50',
  ]);
  expect(doubts.map(({ step }) => step)).toEqual([1, 2]);
  await task.alone({ title: 'Pear Tart', due: '2032-05-30', sum: 20000 }, ['pear-tart|30 May 2032|20,000.00']);
  expect(await task.refused({ title: 'Pear Tart', due: '03/04/2032', sum: 1 })).toContain('cannot be made');
  expect(await task.refused({ title: 'Pear Tart', due: '2032-06-30', sum: 1 })).toContain('which now differ');
});

it('does not guess what a slug makes of an accent', async () => {
  const task = await program(field('Slug') + SAVE, async (tab, { title }) => {
    await tab.getByLabel('Slug').fill(title.toLowerCase().replace(' ', '-'));
    await save(tab);
  });
  await task.shown({ title: 'Pear Tart' }, ['pear-tart']);
  await task.shown({ title: 'Crème Brûlée' }, ['crème-brûlée']);
  await task.alone({ title: 'Käse Torte' }, ['käse-torte']);
});

const suppliers = (phones) => ({
  '/': Object.keys(phones)
    .map((name) => `<p><a href="/supplier?name=${name}">${name}</a>`)
    .join(''),
  '/supplier': ({ url }) => {
    const details = Object.entries(phones[url.searchParams.get('name')]).map(
      ([label, text]) => `<dt>${label}<dd>${text}`,
    );
    return `<dl>${details.join('')}</dl><a href="/call">Call</a>`;
  },
  '/call': field('Number') + SAVE,
});

async function copyPhone(tab, { name }) {
  await follow(tab, name);
  const phone = await tab.locator('dt:text("Phone") + dd').innerText();
  await follow(tab, 'Call');
  await tab.getByLabel('Number').fill(phone);
  await save(tab);
}

it('reads a copied text afresh by its label, on an earlier screen, and stops where the label is gone', async () => {
  const phones = {
    Northmill: { Phone: '555-2000', Fax: '555-2001' },
    Eastforge: { Phone: '555-3000', Fax: '555-3001' },
    Westkiln: { Fax: '555-4001', Phone: '555-4000' },
    Southpit: { Fax: '555-5001' },
  };
  const task = await program(suppliers(phones), copyPhone);
  expect((await task.shown({ name: 'Northmill' }, ['555-2000'])).doubts).toEqual([
    {
      step: 3,
      description: 'fill the "Number" field',
      why: '"555-2000" may be a constant, or come from the text labelled "Phone" on the page',
    },
  ]);
  expect((await task.shown({ name: 'Eastforge' }, ['555-3000'])).doubts).toEqual([]);
  await task.alone({ name: 'Westkiln' }, ['555-4000']);
  expect(await task.refused({ name: 'Southpit' })).toContain('labelled "Phone"');
  expect((await dryRun(task, { name: 'Westkiln' }))[2]).toContain('where {{@number}} is the text labelled "Phone"');
  expect(task.storedBytes()).not.toContain('555-4000');
});

it('keeps two places that have always agreed, and asks the agent once they do not', async () => {
  const phones = {
    Northmill: { Phone: '555-2000', Mobile: '555-2000' },
    Eastforge: { Phone: '555-3000', Mobile: '555-3000' },
    Westkiln: { Phone: '555-4000', Mobile: '555-4999' },
    Southpit: { Phone: '555-5000', Mobile: '555-5999' },
  };
  const task = await program(suppliers(phones), copyPhone);
  for (const name of ['Northmill', 'Eastforge', 'Westkiln']) await task.shown({ name }, [phones[name].Phone]);
  await task.alone({ name: 'Southpit' }, ['555-5000']);
});

it('never repeats a text that differed for no reason that it can see, and says to declare it', async () => {
  const task = await program(field('Name') + field('Ticket') + field('Desk', 'old') + SAVE, () => {});
  const typing =
    (ticket) =>
    async (tab, { name }) => {
      for (const [label, text] of [
        ['Name', name],
        ['Ticket', ticket],
        ['Desk', 'north'],
      ])
        await tab.getByLabel(label).fill(text);
      await save(tab);
    };
  await task.shown({ name: 'Ada' }, ['Ada|alpha|north'], typing('alpha'));
  task.site.routes['/'] = field('Name') + field('Ticket') + field('Desk', 'older') + SAVE;
  await task.shown({ name: 'Bea' }, ['Bea|omega|north'], typing('omega'));
  expect(await task.refused({ name: 'Cal' })).toMatch(/"omega" .* Declare it as a variable/);
});

it('adds a variable to the number that a field holds today', async () => {
  const task = await program(field('Stock', '120') + SAVE, async (tab, { delivered }) => {
    await tab.getByLabel('Stock').fill(String(Number(await tab.getByLabel('Stock').inputValue()) + delivered));
    await save(tab);
  });
  await task.shown({ delivered: 35 }, ['155']);
  task.site.routes['/'] = field('Stock', '0.1') + SAVE;
  await task.alone({ delivered: 0.2 }, ['0.3']);
  task.site.routes['/'] = field('Stock', 'none') + SAVE;
  await task.refused({ delivered: 5 });
});

it('types what an extract gives today', async () => {
  const html = (total) => `<dl><dt>Total<dd>${total}</dl><a href="/pay">Pay</a>`;
  const { page, site, hits } = await scene({ '/': html('410.20'), '/pay': field('Amount') + SAVE });
  const agent = async () => {
    const { total } = await page.extract('the total', z.object({ total: z.string() }));
    await page.act('click Pay');
    await page.act(`type "${total}" in the Amount field`);
    await page.act('click Save');
  };
  const sources = [];
  for (const total of ['410.20', '77.05', '9120.00']) {
    site.routes['/'] = html(total);
    sources.push((await page.task('pay', agent, { url: site.url })).source);
  }
  expect([sources, hits]).toEqual([
    ['agent', 'agent', 'memory'],
    ['410.20', '77.05', '9120.00'],
  ]);
});

const orders = (...counts) =>
  counts.flatMap(([name, count]) => Array.from({ length: count }, (_, at) => [`${name} order ${'abcdefg'[at]}`, name]));

function gathering(summary) {
  return async (tab, { name }) => {
    const titles = [];
    for (let more = true; more; ) {
      titles.push(...(await tab.locator(`tr:has(td:text-is("${name}")) td:first-child`).allInnerTexts()));
      more = await tab.getByText('Next').isVisible();
      if (more) await follow(tab, 'Next');
    }
    await follow(tab, 'Write a note');
    await tab.getByLabel('Note').fill(summary(titles));
    await save(tab);
  };
}

it.each([
  ['counts', (titles) => `Orders: ${titles.length}`],
  ['lists', (titles) => `See ${titles.join('; ')}.`],
])('%s a variable’s records over as many pages as there are today', async (_, summary) => {
  let rows = orders(['Acme', 3], ['Bolt', 2], ['Cogs', 4]);
  const list = paged(['Title', 'Customer'], () => rows, 4, '<a href="/note">Write a note</a>');
  const task = await program({ '/': list, '/note': field('Note') + SAVE }, gathering(summary));
  const noteOn = (name) => [summary(rows.flatMap(([title, own]) => (own === name ? title : [])))];
  await task.shown({ name: 'Acme' }, noteOn('Acme'));
  await task.shown({ name: 'Cogs' }, noteOn('Cogs'));
  rows = orders(['Acme', 7], ['Bolt', 7], ['Cogs', 5]);
  await task.alone({ name: 'Bolt' }, noteOn('Bolt'));
  rows = orders(['Bolt', 2], ['Cogs', 2]);
  await task.alone({ name: 'Bolt' }, noteOn('Bolt'));

  rows = orders(['Acme', 7], ['Bolt', 7]);
  task.site.routes['/'] = (visit) => list(visit).replace('>Next<', '>Older<');
  await task.refused({ name: 'Acme' });
});

it('finds a box whose label quotes its row’s number, and a hit that is set around the variable', async () => {
  const tickets = [
    [31, 'Pump leaks'],
    [47, 'Door sticks'],
    [52, 'Lamp flickers'],
    [60, 'Lamp flickers twice'],
  ];
  const row = ([id, title]) =>
    `<tr><td><input type="checkbox" aria-label="Select ticket #${id}" onclick="hit(${id})"><td><a href="/t">#${id}</a><td>${title}`;
  const boxes = await program(`<table><tr><th><th>Ticket<th>Title</tr>${tickets.map(row).join('')}</table>`, (tab) =>
    tab.getByLabel('#31').check(),
  );
  await boxes.shown({ title: 'Pump leaks' }, ['31']);
  await boxes.alone({ title: 'Lamp flickers' }, ['52']);

  const hitsOf = (some) =>
    `<ul>${some.map(([id, title]) => `<li><a href="/t?${id}">#${id}: ${title} (open)</a>`).join('')}</ul>`;
  const links = await program(
    { '/': hitsOf(tickets), '/t': '<button onclick="hit(location.search)">Save</button>' },
    async (tab) => {
      await follow(tab, '#31: Pump leaks (open)');
      await save(tab);
    },
  );
  await links.shown({ title: 'Pump leaks' }, ['?31']);
  await links.alone({ title: 'Lamp flickers' }, ['?52']);
  links.site.routes['/'] = hitsOf(tickets.toSpliced(2, 1));
  await links.refused({ title: 'Lamp flickers' });
});

it('takes neither a list’s length, its order nor an item with its separator for granted', async () => {
  const typing =
    (textsOf) =>
    async (tab, { tags }) => {
      for (const [at, text] of textsOf(tags).entries()) await tab.locator('input').nth(at).fill(text);
      await save(tab);
    };
  const counted = await program(
    field('Tags') + field('Count') + SAVE,
    typing((tags) => [tags.join(', '), String(tags.length)]),
  );
  await counted.shown({ tags: ['red', 'blue'] }, ['red, blue|2']);
  await counted.shown({ tags: ['grey', 'pink', 'teal'] }, ['grey, pink, teal|3']);
  await counted.alone({ tags: ['gold'] }, ['gold|1']);
  await counted.refused({ tags: ['Oslo, Norway', 'pink'] });

  const sorted = await program(
    field('Tags') + SAVE,
    typing((tags) => [tags.toSorted().join(', ')]),
  );
  await sorted.shown({ tags: ['red', 'blue'] }, ['blue, red']);
  expect(await sorted.refused({ tags: ['grey', 'pink'] })).toContain('in another order');
  await sorted.shown({ tags: ['grey', 'pink'] }, ['grey, pink']);
  await sorted.refused({ tags: ['teal', 'gold'] });
});

it('does not know from a field that held 0 whether a number was set or added', async () => {
  const task = await program(field('Stock', '0') + SAVE, async (tab, { more }) => {
    await tab.getByLabel('Stock').fill(String(Number(await tab.getByLabel('Stock').inputValue()) + more));
    await save(tab);
  });
  await task.shown({ more: 125 }, ['125']);
  task.site.routes['/'] = field('Stock', '125') + SAVE;
  await task.shown({ more: 40 }, ['165']);
  await task.alone({ more: 7 }, ['132']);
});

it('copies no "not given" for a number, and takes no offer to add one for a suggestion', async () => {
  const phones = {
    Northmill: { Phone: '555-2000' },
    Eastforge: { Phone: '555-3000' },
    Westkiln: { Phone: 'not given' },
  };
  const copying = await program(suppliers(phones), copyPhone);
  for (const name of ['Northmill', 'Eastforge']) await copying.shown({ name }, [phones[name].Phone]);
  await copying.refused({ name: 'Westkiln' });

  const html = `<label>Port <input id="port"></label><ul id="list" role="listbox"></ul>${SAVE}<script>
    port.oninput = () => (list.innerHTML = '<li role=option>' + (['Bilbao', 'Cadiz', 'Tangier'].find((name) => name.startsWith(port.value)) ?? 'Add a port'));
    list.onclick = ({ target }) => ((port.value = target.textContent), (list.innerHTML = ''))</script>`;
  const picking = await program(html, async (tab, { start }) => {
    await tab.getByLabel('Port').fill(start);
    await tab.getByRole('option').click();
    await save(tab);
  });
  await picking.shown({ start: 'Bil' }, ['Bilbao']);
  await picking.shown({ start: 'Cad' }, ['Cadiz']);
  await picking.alone({ start: 'Tan' }, ['Tangier']);
  await picking.refused({ start: 'Zur' });
});

describe('a note that is added to a field, or begins it', () => {
  const customers =
    (notes) =>
    ({ url }) =>
      field('Notes', notes[url.searchParams.get('name')]) + SAVE;
  const routes = {
    '/': '<p><a href="/edit?name=Ada">Ada</a><p><a href="/edit?name=Bea">Bea</a>',
    '/edit': customers({ Ada: '', Bea: 'old note' }),
  };
  const enters =
    (join) =>
    async (tab, { name, note }) => {
      await follow(tab, name);
      await tab.getByLabel('Notes').fill(join(await tab.getByLabel('Notes').inputValue(), note));
      await save(tab);
    };
  const adds = enters((old, note) => (old ? `${old}; ${note}` : note));

  it.each([[['Ada', 'Bea']], [['Bea', 'Ada']]])('takes a run on each kind of field: %s', async (names) => {
    const task = await program(routes, adds);
    const run = (name, note) => [{ name, note }, [name === 'Bea' ? `old note; ${note}` : note]];
    await task.shown(...run(names[0], 'likes tea'));
    expect(await task.refused({ name: names[1], note: 'pays late' })).toContain('demonstration');
    await task.shown(...run(names[1], 'pays late'));
    for (const name of names) await task.alone(...run(name, 'has a dog'));
    expect((await dryRun(task, { name: 'Ada', note: 'new' }))[1]).toBe(
      'fill the "Notes" field, after what it holds: "; new", or "new" if it is empty',
    );
  });

  it('replaces content once the agent has', async () => {
    const task = await program(
      routes,
      enters((_, note) => note),
    );
    await task.shown({ name: 'Ada', note: 'likes tea' }, ['likes tea']);
    await task.shown({ name: 'Bea', note: 'pays late' }, ['pays late']);
    await task.alone({ name: 'Bea', note: 'has a dog' }, ['has a dog']);
  });
});

it('asks the agent when a count and the page’s own words for it part', async () => {
  const vans = { North: 3, South: 4, East: 1 };
  const list = ({ url }) => {
    const count = vans[url.searchParams.get('depot')];
    const rows = Array.from({ length: count }, (_, at) => `<tr><td>Van ${'ABCD'[at]}<td>Diesel`).join('');
    return `<table>${rows}</table><p class="total">${count} van${count === 1 ? '' : 's'}</p><a href="/note">Note</a>`;
  };
  const depots = Object.keys(vans).map((name) => `<p><a href="/vans?depot=${name}">${name}</a>`);
  const task = await program(
    { '/': depots.join(''), '/vans': list, '/note': field('Text') + SAVE },
    async (tab, { depot }) => {
      await follow(tab, depot);
      const count = await tab.getByRole('row').count();
      await follow(tab, 'Note');
      await tab.getByLabel('Text').fill(`${count} vans`);
      await save(tab);
    },
  );
  await task.shown({ depot: 'North' }, ['3 vans']);
  await task.shown({ depot: 'South' }, ['4 vans']);
  await task.alone({ depot: 'North' }, ['3 vans']);
  await task.shown({ depot: 'East' }, ['1 vans']);
});

it('chooses a list’s items among options that stand in another order', async () => {
  const html = `<select multiple aria-label="Tags" id="tags">${['amber', 'blue', 'green', 'red'].map((tag) => `<option>${tag}`).join('')}</select>
    <button onclick="hit([...tags.selectedOptions].map(({ value }) => value))">Save</button>`;
  const task = await program(html, async (tab, { tags }) => {
    await tab.getByLabel('Tags').selectOption(tags);
    await save(tab);
  });
  await task.shown({ tags: ['red', 'blue'] }, ['blue,red']);
  await task.alone({ tags: ['green', 'amber', 'red'] }, ['amber,green,red']);
});
