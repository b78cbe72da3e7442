// A task's shape: loops, searches, conditions, branches and detours.
import { secret } from '@engram/core';
import { expect, it } from 'vitest';
import { field, follow, paged, program, SAVE, save } from './program-scene.js';
import { refusal } from './scene.js';
import { dryRun } from './task-scene.js';

it('repeats a write for each item of two lists, and stops at the one that the page changes', async () => {
  const html = (extra = '') => `<label>Item <input id="item"></label><label>Unit <input id="unit"></label>
    <button onclick="hit(new URLSearchParams({ item: item.value${extra}, unit: unit.value }))">Add</button>`;
  const task = await program(html(), async (tab, { items, units }) => {
    for (const [at, item] of items.entries()) {
      await tab.getByLabel('Item').fill(item);
      await tab.getByLabel('Unit').fill(units[at]);
      await Promise.all([tab.waitForResponse('**/hit'), tab.getByText('Add').click()]);
    }
  });
  const sent = (...pairs) => pairs.map((pair) => `item=${pair.replace(' ', '&unit=')}`);
  await task.shown({ items: ['gauze', 'saline'], units: ['roll', 'bottle'] }, sent('gauze roll', 'saline bottle'));
  await task.alone(
    { items: ['tape', 'swabs', 'masks'], units: ['reel', 'pack', 'box'] },
    sent('tape reel', 'swabs pack', 'masks box'),
  );
  await task.alone({ items: ['tape'], units: ['reel'] }, sent('tape reel'));
  expect(await task.refused({ items: ['tape', 'swabs'], units: ['reel'] })).toContain('"units"');
  expect(await task.refused({ items: Array(201).fill('tape'), units: [] })).toContain('up to 200');

  task.site.routes['/'] = html(`.replace('swabs', 'morphine')`);
  const variables = { items: ['tape', 'swabs', 'masks'], units: ['reel', 'pack', 'box'] };
  const error = await refusal(task.page.task('the task', { url: task.site.url, variables }));
  expect([error.facts.reason, error.wrote, task.hits]).toEqual(['write_mismatch', 'yes', sent('tape reel')]);
});

it('answers a native question about today’s items, and no question about others', async () => {
  const html = (
    extra = '',
  ) => `<table>${['Heron', 'Plover', 'Curlew', 'Avocet'].map((name) => `<tr><td><input type="checkbox" value="${name}"><td>${name}`).join('')}</table>
    <button onclick="const names = [...document.querySelectorAll(':checked')].map((box) => box.value${extra});
      if (confirm('Delete ' + names.length + ' vans?\\n' + names.map((name) => '- ' + name).join('\\n'))) hit(names)">Delete</button>`;
  const task = await program(html(), async (tab, { names }) => {
    tab.once('dialog', (dialog) => dialog.accept());
    for (const name of names) await tab.getByRole('row', { name }).getByRole('checkbox').check();
    await tab.getByText('Delete').click();
  });
  await task.shown({ names: ['Heron', 'Curlew'] }, ['Heron,Curlew']);
  await task.alone({ names: ['Heron', 'Plover', 'Avocet'] }, ['Heron,Plover,Avocet']);
  task.site.routes['/'] = html(`).concat('Dunlin'`);
  expect(await task.refused({ names: ['Heron', 'Plover'] })).toContain('was told no');
});

it('ticks every record of a team, once two runs have shown that none was left out', async () => {
  const html = (
    people,
  ) => `<table><tr><th><th>Name<th>Team</tr>${people.map(([name, team]) => `<tr><td><input type="checkbox" value="${name}"><td>${name}<td>${team}`).join('')}</table>
    <button onclick="hit([...document.querySelectorAll(':checked')].map((box) => box.value))">Save</button>`;
  const people = [
    ['Ada', 'Sales'],
    ['Bea', 'Legal'],
    ['Cal', 'Sales'],
    ['Dov', 'Legal'],
    ['Eve', 'Legal'],
    ['Fay', 'Sales North'],
    ['Gus', 'Depot'],
  ];
  const task = await program(html(people), async (tab, { team }) => {
    for (const box of await tab.locator(`tr:has(td:text-is("${team}")) input`).all()) await box.check();
    await save(tab);
  });
  await task.shown({ team: 'Legal' }, ['Bea,Dov,Eve']);
  await task.shown({ team: 'Sales' }, ['Ada,Cal']);
  await task.alone({ team: 'Depot' }, ['Gus']);
  task.site.routes['/'] = html([...people, ['Hal', 'Sales'], ['Ivy', 'Sales']]);
  await task.alone({ team: 'Sales' }, ['Ada,Cal,Hal,Ivy']);
  expect(await task.refused({ team: 'Board' })).toContain('shows none');
  expect((await dryRun(task, { team: 'Sales' }))[0]).toMatch(/^for each record that has "team", check/);
});

it('pages until a record shows, and says so when the list ends without it', async () => {
  const names = ['Alder', 'Birch', 'Cedar', 'Elder', 'Hazel', 'Larch', 'Maple'];
  const rows = () => names.map((name) => [name, `<button onclick="hit('${name}')">Survey</button>`]);
  const task = await program({ '/': paged(['Name', ''], rows, 2) }, async (tab, { name }) => {
    while (!(await tab.getByText(name).isVisible())) await follow(tab, 'Next');
    await tab.getByRole('row', { name }).getByText('Survey').click();
  });
  await task.shown({ name: 'Cedar' }, ['Cedar']);
  for (const name of ['Maple', 'Alder']) await task.alone({ name }, [name]);
  expect(await task.refused({ name: 'Rowan' })).toContain('"Rowan"');
});

it('picks any date in a table of days, past the other months’ days, in a direction that it was never shown', async () => {
  const html = `<div><button aria-label="Previous year" onclick="draw(-12)">«</button><button aria-label="Previous month" onclick="draw(-1)">‹</button>
    <b id="month"></b> <b id="year" class="year"></b><button aria-label="Next month" onclick="draw(1)">›</button><table id="days"></table></div>${field('Date')}${SAVE}
    <script>let shown = 2;
    function draw(by) {
      const first = new Date(Date.UTC(2031, (shown += by)));
      [month.textContent, year.textContent] = first.toLocaleString('en', { month: 'short', year: 'numeric', timeZone: 'UTC' }).split(' ');
      days.innerHTML = Array.from({ length: 42 }, (_, at) => new Date(+first + (at - first.getUTCDay()) * 864e5)).map((day, at) =>
        (at % 7 ? '' : '<tr>') + '<td class="' + (day.getUTCMonth() === first.getUTCMonth() ? 'day' : 'other-month') + '"><button data-date="' + day.toISOString().slice(0, 10) + '">' + day.getUTCDate() + '</button>').join('');
    }
    days.onclick = ({ target }) => (document.querySelector('input').value = target.dataset.date); draw(0)</script>`;
  const task = await program(html, async (tab, { date }) => {
    await tab.locator(`[data-date="${date}"]`).click();
    await save(tab);
  });
  await task.shown({ date: '2031-03-14' }, ['2031-03-14']);
  for (const date of ['2031-07-01', '2030-12-31']) await task.alone({ date }, [date]);
});

it('does the steps of a boolean only when it is true, once it has seen both', async () => {
  const html = `${field('Name')}<button onclick="wrap.hidden = false">Gift options</button><div id="wrap" hidden>${field('Card')}</div>${SAVE}`;
  const task = await program(html, async (tab, { name, gift }) => {
    await tab.getByLabel('Name').fill(name);
    if (gift) await tab.getByText('Gift options').click();
    if (gift) await tab.getByLabel('Card').fill('With thanks');
    await save(tab);
  });
  await task.shown({ name: 'Ada', gift: true }, ['Ada|With thanks']);
  await task.shown({ name: 'Bea', gift: false }, ['Bea|']);
  await task.alone({ name: 'Cal', gift: true }, ['Cal|With thanks']);
  await task.alone({ name: 'Dov', gift: 'false' }, ['Dov|']);
});

it('follows a box that is named like its boolean at once, and takes no untouched box for settled', async () => {
  const html = (urgent) =>
    `<label><input type="checkbox" ${urgent ? 'checked' : ''}> Urgent</label>${field('Name')}${SAVE}`;
  const script = async (tab, { name, ...flags }) => {
    await tab.getByLabel('Name').fill(name);
    await tab.getByLabel('Urgent').setChecked(Object.values(flags)[0]);
    await save(tab);
  };
  const named = await program(html(false), script);
  await named.shown({ name: 'Ada', urgent: true }, ['true|Ada']);
  await named.alone({ name: 'Bea', urgent: false }, ['false|Bea']);

  const untouched = await program(html(false), script);
  await untouched.shown({ name: 'Ada', rush: false }, ['false|Ada']);
  untouched.site.routes['/'] = html(true);
  await untouched.shown({ name: 'Bea', rush: true }, ['true|Bea']);
  await untouched.shown({ name: 'Cal', rush: false }, ['false|Cal']);
});

it('creates a record unless a search finds it, and takes neither a near miss nor an echo for it', async () => {
  const books = ['Winter Roads', 'Old Canals', 'Salt Marshes Revisited'];
  const results = ({ url }) => {
    const wanted = url.searchParams.get('find') ?? '';
    const found = books.filter((title) => wanted && title.includes(wanted));
    const echo = found.length > 0 ? `<li>${found.length} found for <b class="term">${wanted}</b>` : '';
    return `<form><input name="find" aria-label="Search" type="search"></form><ul>${echo}${found.map((title) => `<li><a href="/book">${title}</a>`).join('')}</ul><a href="/new">New</a>`;
  };
  const task = await program(
    { '/': results, '/new': field('Title') + field('Shelf') + SAVE },
    async (tab, { title, shelves }) => {
      await tab.getByLabel('Search').fill(title);
      await Promise.all([tab.waitForNavigation(), tab.keyboard.press('Enter')]);
      if (await tab.getByRole('link', { name: title, exact: true }).isVisible()) return;
      await follow(tab, 'New');
      await tab.getByLabel('Title').fill(title);
      await tab.getByLabel('Shelf').fill(shelves.join(', '));
      await save(tab);
    },
  );
  await task.shown({ title: 'High Pastures', shelves: ['north', 'attic'] }, ['High Pastures|north, attic']);
  await task.shown({ title: 'Winter Roads', shelves: ['south'] }, []);
  await task.alone({ title: 'Old Canals', shelves: ['east', 'west', 'cellar'] }, []);
  await task.alone({ title: 'Deep Mines', shelves: ['east'] }, ['Deep Mines|east']);
  await task.refused({ title: 'Salt Marshes', shelves: ['east'] });
});

it('signs in only when the site asks', async () => {
  let isSignedIn = false;
  const login =
    '<h1>Sign in</h1><form method="post" action="/in"><label>Password <input name="pw" type="password"></label><button>Enter</button></form>';
  const routes = {
    '/': () => (isSignedIn ? `<h1>Desk</h1>${field('Name')}${SAVE}` : login),
    '/in': ({ response }) => {
      isSignedIn = true;
      response.writeHead(303, { location: '/' }).end();
    },
  };
  const task = await program(routes, async (tab, { name }) => {
    if (!isSignedIn) await tab.getByLabel('Password').fill('made-up-word');
    if (!isSignedIn) await tab.getByText('Enter').click();
    await tab.getByLabel('Name').fill(name);
    await save(tab);
  });
  const pw = secret('made-up-word');
  await task.shown({ name: 'Ada', pw }, ['pw=made-up-word', 'Ada']);
  await task.shown({ name: 'Bea', pw }, ['Bea']);
  isSignedIn = false;
  await task.alone({ name: 'Cal', pw }, ['pw=made-up-word', 'Cal']);
  await task.alone({ name: 'Dov', pw }, ['Dov']);
});

it('drops a wrong turn, and keeps a visit on which the agent read something', async () => {
  const routes = {
    '/': `<a href="/help">Help</a> <a href="/rates">Rates</a>${field('Name')}${field('Rate')}${SAVE}`,
    '/help': '<h1>Help</h1><a href="/">Back</a>',
    '/rates': '<p>Rate: <b>4.75</b></p><a href="/">Back</a>',
  };
  const task = await program(routes, async (tab, { name }) => {
    for (const link of ['Help', 'Back', 'Rates']) await follow(tab, link);
    const rate = await tab.locator('b').innerText();
    await follow(tab, 'Back');
    await tab.getByLabel('Name').fill(name);
    await tab.getByLabel('Rate').fill(rate);
    await save(tab);
  });
  await task.shown({ name: 'Ada' }, ['Ada|4.75']);
  expect((await dryRun(task, { name: 'Bea' })).slice(0, 2)).toEqual([
    'click the "Rates" link',
    'click the "Back" link',
  ]);
  await task.alone({ name: 'Bea' }, ['Bea|4.75']);
});

it('settles a variable that changed nothing if it is an id, and not if it may be one of a few kinds', async () => {
  const task = await program(field('Amount') + SAVE, async (tab, { amount }) => {
    await tab.getByLabel('Amount').fill(amount);
    await save(tab);
  });
  await task.shown({ amount: '120', job: 'job-71', kind: 'gift' }, ['120']);
  await task.shown({ amount: '340', job: 'job-72', kind: 'sale' }, ['340']);
  await task.alone({ amount: '560', job: 'job-73', kind: 'gift' }, ['560']);
  expect(await task.refused({ amount: '560', job: 'job-74', kind: 'loan' })).toContain('"kind"');
});

it.each([
  ['clears', (tab, phone) => tab.getByLabel('Phone').fill(phone), ''],
  ['leaves', (tab, phone) => phone && tab.getByLabel('Phone').fill(phone), '555-0100'],
])('asks the agent what a blank means for a field with content, and then %s it too', async (_, enter, sent) => {
  const task = await program(field('Phone', '555-0100') + SAVE, async (tab, { phone }) => {
    await enter(tab, phone);
    await save(tab);
  });
  await task.shown({ phone: '555-0199' }, ['555-0199']);
  expect(await task.refused({ phone: '' })).toContain('whether that is replaced or left');
  await task.shown({ phone: '' }, [sent]);
  await task.alone({ phone: '' }, [sent]);
  await task.alone({ phone: '555-0123' }, ['555-0123']);
});

it('keeps what a box follows, though its variable was the same in two runs', async () => {
  const html = `<label><input type="checkbox"> Fragile</label><label><input type="checkbox" checked> Tracked</label>${SAVE}`;
  const task = await program(html, async (tab, { fragile, tracked }) => {
    await tab.getByLabel('Fragile').setChecked(fragile);
    await tab.getByLabel('Tracked').setChecked(tracked);
    await save(tab);
  });
  await task.shown({ fragile: true, tracked: false }, ['true|false']);
  await task.shown({ fragile: false, tracked: false }, ['false|false']);
  await task.alone({ fragile: true, tracked: true }, ['true|true']);
});

/** Two rows to a page, and a link for each other page's number. */
function numbered(rows, header = '') {
  return ({ url }) => {
    const page = Number(url.searchParams.get('p') ?? 1);
    const numbers = Array.from({ length: Math.ceil(rows().length / 2) }, (_, at) => at + 1);
    const pager = numbers.map((each) => (each === page ? `<b>${each}</b>` : `<a href="?p=${each}">${each}</a>`));
    return `<table><tr><th>${header}<th>Name</tr>${rows()
      .slice(page * 2 - 2, page * 2)
      .join('')}</table><p>${pager.join(' ')}</p>`;
  };
}

const BIRDS = ['Heron', 'Plover', 'Curlew', 'Avocet', 'Dunlin', 'Snipe', 'Stilt', 'Godwit', 'Knot'];

it('turns numbered pages beyond those that it was shown', async () => {
  const rows = () => BIRDS.map((name) => `<tr><td><button onclick="hit('${name}')">Ring</button><td>${name}`);
  const task = await program({ '/': numbered(rows) }, async (tab, { name }) => {
    const row = tab.getByRole('row', { name });
    for (let page = 2; (await row.count()) === 0; page++) await follow(tab, String(page));
    await row.getByText('Ring').click();
  });
  await task.shown({ name: 'Dunlin' }, ['Dunlin']);
  for (const name of ['Knot', 'Heron']) await task.alone({ name }, [name]);
  expect(await task.refused({ name: 'Ruff' })).toContain('Ruff');
});

it('does not take one page of a list for all of it', async () => {
  let names = BIRDS.slice(0, 2);
  const all = `<input type="checkbox" aria-label="All" onclick="for (const box of document.querySelectorAll('td input')) box.checked = checked">`;
  const list = numbered(() => names.map((name) => `<tr><td><input type="checkbox"><td>${name}`), all);
  const task = await program({ '/': (visit) => list(visit) + SAVE }, async (tab) => {
    await tab.getByLabel('All').check();
    await save(tab);
  });
  await task.shown({}, ['true|true|true']);
  await task.alone({}, ['true|true|true']);
  names = BIRDS;
  expect(await task.refused({})).toContain('now has a further page');
});

it('ticks every record of a team by boxes that are named after their records', async () => {
  const teams = { Ada: 'Sales', Bea: 'Legal', Cal: 'Sales', Dov: 'Legal', Eve: 'Depot', Fay: 'Depot', Gus: 'Depot' };
  const row = ([name, team]) =>
    `<tr><td><input type="checkbox" aria-label="Select ${name}" value="${name}"><td>${name}<td>${team}`;
  const html = `<table><tr><th><th>Name<th>Team</tr>${Object.entries(teams).map(row).join('')}</table>
    <button onclick="hit([...document.querySelectorAll(':checked')].map((box) => box.value))">Save</button>`;
  const task = await program(html, async (tab, { team }) => {
    for (const box of await tab.locator(`tr:has(td:text-is("${team}")) input`).all()) await box.check();
    await save(tab);
  });
  await task.shown({ team: 'Legal' }, ['Bea,Dov']);
  await task.shown({ team: 'Sales' }, ['Ada,Cal']);
  await task.alone({ team: 'Depot' }, ['Eve,Fay,Gus']);
});

it('ticks a box for each item, where all the boxes share one row', async () => {
  const boxes = BIRDS.map(
    (name) => `<div><input type="checkbox" id="${name}"><label for="${name}">${name}</label></div>`,
  );
  const html = `<table><tr><th>Ringed</tr><tr><td>${boxes.join('')}</table>
    <button onclick="hit([...document.querySelectorAll(':checked')].map(({ id }) => id))">Save</button>`;
  const task = await program(html, async (tab, { names }) => {
    for (const name of names) await tab.getByLabel(name).check();
    await save(tab);
  });
  await task.shown({ names: ['Heron', 'Curlew'] }, ['Heron,Curlew']);
  await task.alone({ names: ['Plover', 'Snipe', 'Knot'] }, ['Plover,Snipe,Knot']);
});

it('drops a wrong turn that comes after the work is done', async () => {
  const routes = {
    '/': `<form method="post" action="/save"><label>Name <input name="name"></label><button>Save</button></form>`,
    '/save': ({ response }) => void response.writeHead(303, { location: '/done' }).end(),
    '/done': '<h1>Saved</h1><a href="/help">Help</a>',
    '/help': '<h1>Help</h1><a href="/done">Back</a>',
  };
  const task = await program(routes, async (tab, { name }) => {
    await tab.getByLabel('Name').fill(name);
    for (const label of ['Save', 'Help', 'Back'])
      await Promise.all([tab.waitForEvent('load'), tab.getByText(label, { exact: true }).last().click()]);
  });
  await task.shown({ name: 'Ada' }, ['name=Ada']);
  expect(await dryRun(task, { name: 'Bea' })).toHaveLength(2);
  await task.alone({ name: 'Bea' }, ['name=Bea']);
});
