// What an outside agent does becomes the steps that `act` runs.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Call } from '@engram/base';
import { connect } from '@engram/cdp';
import { Engram } from '@engram/core';
import { expect, it } from 'vitest';
import { BRIEFLY, refusal, scene, table } from './scene.js';
import { acts, dryRun, playwright, record, replay } from './task-scene.js';

/** Records a Playwright script, and expects a replay to send the server the same. */
async function sameAgain(routes, script) {
  const at = await scene(routes);
  const recorded = await record(at, playwright(script));
  expect(await replay(at)).toEqual(recorded);
  return { ...at, recorded, steps: await dryRun(at) };
}

it('records every kind of field, with one step for each', async () => {
  const { recorded, steps } = await sameAgain(
    `<form method="post" action="/save"><label>Name <input name="name"></label><label>City <input name="city" value="Old"></label>
    <label>Notes <textarea name="notes"></textarea></label><label>Plan <select name="plan"><option>Free<option value="p">Pro</select></label>
    <label>Day <input type="date" name="day"></label><label><input type="checkbox" name="news"> News</label>
    <label><input type="checkbox" name="ads" checked> Ads</label><label><input type="radio" name="size" value="l"> Large</label><button>Save</button></form>`,
    async (page) => {
      await page.getByLabel('Name').click();
      await page.keyboard.type('Adx');
      await page.keyboard.press('Backspace');
      await page.keyboard.type('a');
      await page.keyboard.press('Tab');
      await page.getByLabel('City').fill('Oslo');
      await page.getByLabel('Notes').pressSequentially('one\ntwo');
      await page.getByLabel('Plan').selectOption('p');
      await page.getByLabel('Day').fill('2031-05-06');
      await page.getByText('News').click();
      await page.getByLabel('Ads').press('Space');
      await page.getByLabel('Large').check();
      await page.getByRole('button').click();
    },
  );
  expect(recorded).toEqual(['name=Ada&city=Oslo&notes=one%0D%0Atwo&plan=p&day=2031-05-06&news=on&size=l']);
  expect(steps).toEqual([
    'fill the "Name" field: "Ada"',
    'fill the "City" field: "Oslo"',
    'fill the "Notes" field: "one\\ntwo"',
    'choose in the "Plan" dropdown: "Pro"',
    'fill the "Day" field: "2031-05-06"',
    'check the "News" checkbox',
    'uncheck the "Ads" checkbox',
    'check the "Large" radio button',
    'click the "Save" button',
  ]);
});

it('records the emptying of a field, at once or key by key', async () => {
  const { recorded } = await sameAgain(
    '<form method="post" action="/save"><label>City <input name="city" value="Oslo"></label><label>Flat <input name="flat" value="3b"></label><button>Save</button></form>',
    async (page) => {
      await page.getByLabel('City').clear();
      for (const key of ['End', 'Backspace', 'Backspace']) await page.getByLabel('Flat').press(key);
      await page.getByRole('button').click();
    },
  );
  expect(recorded).toEqual(['city=&flat=']);
});

it('records Enter in a field once, and not the click that the browser makes of it', async () => {
  const { recorded, steps } = await sameAgain(
    '<form method="post" action="/q"><label>Search <input name="q"></label><button>Go</button></form>',
    async (page) => {
      await page.getByLabel('Search').fill('owls');
      await page.keyboard.press('Enter');
    },
  );
  expect([recorded, steps.length]).toEqual([['q=owls'], 2]);
});

it('records double clicks, right clicks, key chords and hovers', async () => {
  const { recorded } = await sameAgain(
    `<p ondblclick="hit('double')">Title</p><p oncontextmenu="hit('menu'); return false">File</p><p onmouseenter="hit('over')">Tip</p>
    <button onclick="hit('done')">Done</button><script>onkeydown = (event) => event.ctrlKey && event.key === 'k' && hit('chord')</script>`,
    async (page) => {
      await page.getByText('Title').dblclick();
      await page.getByText('File').click({ button: 'right' });
      await page.keyboard.press('Control+k');
      await page.getByText('Tip').hover();
      await page.getByText('Done').click();
    },
  );
  expect(recorded).toEqual(['double', 'menu', 'chord', 'over', 'done']);
});

it("drops clicks on nothing, scrolling, and the page's own scripted events", async () => {
  const { recorded, steps } = await sameAgain(
    `<h1>Shop</h1><button id="inner" onclick="hit('inner')">Inner</button><button onclick="inner.click(); setTimeout(() => { note.value = 'x'; note.dispatchEvent(new Event('input')); later.click(); }, 20)">Outer</button>
    <input id="note" aria-label="Note"><button id="later" onclick="this.textContent = 'Ready'">Later</button><p style="height: 2000px"></p><button onclick="hit('end')">End</button>`,
    async (page) => {
      await page.mouse.click(900, 400);
      await page.getByText('Shop').click();
      await page.getByText('Outer').click();
      await page.getByText('Ready').waitFor();
      await page.mouse.wheel(0, 300);
      await page.getByText('End').click();
    },
  );
  expect([recorded, steps]).toEqual([
    ['inner', 'end'],
    ['click the "Outer" button', 'click the "End" button'],
  ]);
});

it('clicks the same one of five look-alikes after a shuffle', async () => {
  const list = (names) => `<ul>${names.map((name) => `<li onclick="hit('${name}')">${name}</li>`).join('')}</ul>`;
  const at = await scene(list(['Ash', 'Beech', 'Cedar', 'Elm', 'Fir']));
  await record(
    at,
    playwright((page) => page.locator('li').nth(3).click()),
  );
  expect(await replay(at)).toEqual(['Elm']);
  at.site.routes['/'] = list(['Elm', 'Fir', 'Ash', 'Cedar', 'Beech']);
  expect(await replay(at)).toEqual(['Elm']);
});

it('binds the owner even of a row that was alone', async () => {
  const at = await scene(table(['Alice']));
  await record(
    at,
    playwright((page) => page.getByRole('button').click()),
  );
  at.site.routes['/'] = table(['Bob', 'Alice']);
  expect(await replay(at)).toEqual(['Delete Alice']);
  at.site.routes['/'] = table(['Bob']);
  const error = await refusal(replay(at, BRIEFLY));
  expect([error.code, error.facts.reason, error.wrote, error.done, at.hits]).toEqual([
    'diverged',
    'owner_missing',
    'no',
    [],
    [],
  ]);
});

const MENUS = {
  CSS: `<style>li > ul { display: none; position: absolute; width: 300px; background: white } li:hover > ul { display: block }</style>
    <ul><li>Products<ul><li>Tools<ul><li><a href="#" onclick="hit('Saws')">Saws</a></li></ul></li></ul></li></ul>`,
  scripted: `<div id="top">Products</div><script>
    const add = (text, after) => { const item = document.createElement('div'); item.textContent = text; document.body.append(item); after(item); };
    document.getElementById('top').addEventListener('mouseenter', () => add('Tools', (tools) =>
      tools.addEventListener('mouseenter', () => add('Saws', (saws) => (saws.onclick = () => hit('Saws'))), { once: true })), { once: true });
    </script>`,
};
for (const [kind, html] of Object.entries(MENUS)) {
  for (const [who, steps] of [
    ['an agent', 1],
    ['a person', 25],
  ]) {
    it(`records the hovers by which ${who} opened a ${kind} menu`, async () => {
      const at = await scene(html);
      const agent = playwright(async (page) => {
        await page.mouse.move(200, 2, { steps });
        for (const text of ['Products', 'Tools', 'Saws']) {
          const { x, y } = await page.getByText(text).last().boundingBox();
          await page.mouse.move(x + 20, y + 8, { steps });
          await page.waitForTimeout(120);
        }
        await page.mouse.down();
        await page.mouse.up();
      });
      expect(await record(at, agent)).toEqual(['Saws']);
      expect(await replay({ ...at, ...(await at.open()) })).toEqual(['Saws']);
    });
  }
}

it('records a form two frames deep, and finds it when the frames have swapped', async () => {
  const at = await scene({
    '/form': ({ url }) =>
      `<label>Name <input id="who"></label><button onclick="hit('${url.searchParams.get('for')} ' + who.value)">Send</button>`,
  });
  const frame = (name) => `<iframe title="${name}" src="/outer?for=${name}" width="500" height="250"></iframe>`;
  at.site.routes['/outer'] = ({ url }) =>
    `<iframe title="Form" src="${at.site.crossSiteUrl}/form${url.search}"></iframe>`;
  at.site.routes['/'] = frame('Billing') + frame('Shipping');
  const agent = playwright(async (page) => {
    const form = page.frameLocator('[title=Shipping]').frameLocator('iframe');
    await form.getByLabel('Name').fill('Ada');
    await form.getByRole('button').click();
  });
  expect(await record(at, agent)).toEqual(['Shipping Ada']);
  at.site.routes['/'] = frame('Shipping') + frame('Billing');
  expect(await replay(at)).toEqual(['Shipping Ada']);
});

it('records inside open and closed shadow roots, whenever they were made', async () => {
  const widgets = (
    next,
  ) => `<button onclick="hit('look-alike')">Closed</button><div id="a"></div><div id="b" style="position: absolute; top: 200px; left: 0"></div><a href="/next">Next</a><script>
    a.attachShadow({ mode: 'open' }).innerHTML = '<select aria-label="Size" onchange="hit(this.value)"><option>S<option>M</select>';
    b.attachShadow({ mode: 'closed' }).innerHTML = '<section><h2 style="margin: 0; height: 30px">Box</h2><button onclick="hit(${next})">Closed</button></section>';</script>`;
  const { recorded } = await sameAgain({ '/': widgets(1), '/next': widgets(2) }, async (page) => {
    await page.getByLabel('Size').selectOption('M');
    await page.mouse.click(20, 240);
    await page.getByText('Next').click();
    await page.waitForURL('**/next');
    await page.mouse.click(20, 240);
  });
  expect(recorded).toEqual(['M', '1', '2']);
});

it('follows a task into a popup and back, past an unrelated tab and a slow popup', async () => {
  const approve = `<button onclick="hit('approved').then(() => { opener.go.hidden = false; window.close(); })">Approve</button>`;
  const at = await scene({
    '/': `<button onclick="window.open('/popup')">Connect</button><button id="go" hidden onclick="hit('continued')">Continue</button>`,
    '/popup': approve,
    '/other': `<button onclick="hit('wrong tab')">Approve</button>`,
  });
  const agent = playwright(async (page) => {
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Connect').click()]);
    await popup.getByText('Approve').click();
    await page.getByText('Continue').click();
  });
  expect(await record(at, agent)).toEqual(['approved', 'continued']);
  await (await at.engram.newPage()).goto(`${at.site.url}/other`);
  at.site.routes['/popup'] = () => new Promise((resolve) => setTimeout(resolve, 1200, approve));
  expect(await replay(at)).toEqual(['approved', 'continued']);
});

it("records the agent's own addresses, reloads and Back, and not the page's", async () => {
  const page = (name) => `<h1>${name}</h1><script>hit('${name}')</script>`;
  const { steps } = await sameAgain(
    {
      '/': '<a href="/a">A</a>',
      '/a': `<script>setTimeout(() => location.assign('/b'), 50)</script>`,
      '/b': `<button onclick="hit('b')">B</button>`,
      '/c': `<button onclick="hit('c')">C</button><button onclick="history.back()">Return</button>`,
      '/d': page('d'),
    },
    async (tab) => {
      await tab.getByText('A').click();
      await tab.getByText('B').click();
      await tab.goto(new URL('/c', tab.url()).href);
      await tab.reload();
      await tab.getByText('Return').click();
      await tab.getByText('B').waitFor();
      await tab.goForward();
      await tab.getByText('C').click();
    },
  );
  expect(steps).toEqual([
    'click the "A" link',
    'click the "B" button',
    'open /c',
    'reload the page',
    'click the "Return" button',
    'open /c',
    'click the "C" button',
  ]);
});

it('replays in the lent tab what the agent did in one of its own, and then closed', async () => {
  const at = await scene({
    '/': '',
    '/form': `<button onclick="hit('sent').then(() => out.textContent = 'Thank you')">Send</button><p id="out"></p>`,
  });
  const agent = playwright(async (_, { browser }) => {
    const own = await browser.newPage();
    await own.goto(`${at.site.url}/form`);
    await own.getByText('Send').click();
    await own.getByText('Thank you').waitFor();
  });
  expect(await record(at, agent, { expect: { text: 'Thank you' } })).toEqual(['sent']);
  expect([await replay(at), at.page.url()]).toEqual([['sent'], `${at.site.url}/form`]);
});

it('repeats the answers to dialogs, and only to the same question', async () => {
  const html = (
    question,
  ) => `<button onclick="alert('Hello'); hit('alerted')">Alert</button><button onclick="hit(confirm('${question}'))">Remove</button>
    <button onclick="hit(prompt('Name?'))">Rename</button><a href="/away" onclick="onbeforeunload = (event) => event.preventDefault()">Leave</a>`;
  const at = await scene({ '/': html('Remove one file?'), '/away': '<script>hit("left")</script>' });
  const agent = playwright(async (page) => {
    page.on('dialog', (dialog) => dialog.accept('Ada'));
    for (const text of ['Alert', 'Remove', 'Rename', 'Leave']) await page.getByText(text).click();
    await page.waitForURL('**/away');
    await expect.poll(() => at.hits.length).toBe(4);
  });
  expect(await record(at, agent, { variables: { name: 'Ada' } })).toEqual(['alerted', 'true', 'Ada', 'left']);
  expect(await replay(at, { variables: { name: 'Bea' } })).toEqual(['alerted', 'true', 'Bea', 'left']);
  at.site.routes['/'] = html('Remove all files?');
  const error = await refusal(replay(at, { variables: { name: 'Bea' } }));
  expect([error.code, at.hits]).toEqual(['diverged', ['alerted', 'false']]);
  expect(error.message).toContain('"Remove all files?"');
});

it('records a custom dropdown, a mask and a rich-text editor', async () => {
  const { recorded } = await sameAgain(
    `<button id="pick" aria-haspopup="listbox" onclick="document.body.insertAdjacentHTML('beforeend', '<ul role=listbox><li role=option>Red<li role=option>Blue</ul>')">Colour</button>
    <label>Phone <input id="phone"></label><div contenteditable aria-label="Body" role="textbox" id="body"></div>
    <button onclick="hit([colour, digits, document.getElementById('body').innerText])">Send</button><script>let colour, digits = '';
    addEventListener('click', ({ target }) => { if (target.role === 'option') { colour = target.textContent; target.parentElement.remove(); } });
    phone.onkeydown = (event) => { if (/^\\d$/.test(event.key)) { event.preventDefault(); digits += event.key; phone.value = digits.replace(/^(\\d{3})(\\d)/, '($1) $2'); } };</script>`,
    async (page) => {
      await page.getByText('Colour').click();
      await page.getByText('Blue').click();
      await page.getByLabel('Phone').pressSequentially('5551234');
      await page.getByLabel('Body').fill('こんにちは 🙂');
      await page.getByText('Send').click();
    },
  );
  expect(recorded).toEqual(['Blue,5551234,こんにちは 🙂']);
});

it.each([
  ['Control+End', ' done', 'Tuesday later'],
  ['Control+End', '\ndone', 'Tuesday\nlater'],
  ['Control+Home', 'done: ', 'later: Tuesday'],
  ['Control+A', 'done', 'later'],
])('adds to what a field holds today, as the agent did after %s', async (key, typed, sent) => {
  const html = (note) =>
    `<label>Note <textarea id="note">${note}</textarea></label><button onclick="hit(note.value)">Save</button>`;
  const at = await scene(html('Monday'));
  const agent = playwright(async (page) => {
    await page.locator('#note').press(key);
    await page.keyboard.type(typed);
    await page.getByText('Save').click();
  });
  await record(at, agent, { variables: { word: 'done' } });
  at.site.routes['/'] = html('Tuesday');
  expect(await replay(at, { variables: { word: 'later' } })).toEqual([sent]);
});

it('diverges if a pointer drag that moved its item no longer does', async () => {
  const board = (onRelease) =>
    `<p id="item" style="cursor:grab;user-select:none" onpointerdown="0">Token</p><p onpointerup="${onRelease}">Bin</p>`;
  const at = await scene(board('this.after(item)'));
  await record(
    at,
    playwright((page) => page.getByText('Token').dragTo(page.getByText('Bin'))),
  );
  await replay(at);
  at.site.routes['/'] = board('0');
  expect((await refusal(replay(at))).message).toContain('did not accept the drop');
});

it('records a native drag and one by pointer events', async () => {
  const { recorded } = await sameAgain(
    `<div draggable="true" ondragstart="event.dataTransfer.setData('text', 'Cook')">Cook</div>
    <section><h2>Done</h2><div id="zone" style="height: 150px" ondragover="return false" ondrop="hit(event.dataTransfer.getData('text'))"></div></section>
    <p style="cursor: pointer; user-select: none" onpointerdown="window.held = true">Token</p><p onpointerup="window.held && hit('binned')">Bin</p>`,
    async (page) => {
      await page.getByText('Cook').dragTo(page.locator('#zone'));
      await page.getByText('Token').dragTo(page.getByText('Bin'));
    },
  );
  expect(recorded).toEqual(['Cook', 'binned']);
});

it('records uploads through a hidden input and a chooser, and checks the files first', async () => {
  const at =
    await scene(`<label>CV <input type="file" hidden onchange="send('cv', this)"></label><button onclick="choose()">Add photo</button><script>
    const send = async (name, input) => hit(name + ' ' + await input.files[0].text());
    function choose() { const input = Object.assign(document.createElement('input'), { type: 'file' }); input.onchange = () => send('photo', input); input.click(); }</script>`);
  const [cv, photo, other] = ['cv', 'photo', 'other'].map((name) => join(at.folder, `${name}.txt`));
  for (const path of [cv, photo, other]) writeFileSync(path, path.slice(at.folder.length + 1));
  const agent = playwright(async (page) => {
    await page.getByLabel('CV').setInputFiles(cv);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.getByText('Add photo').click()]);
    await chooser.setFiles(photo);
    await expect.poll(() => at.hits.length).toBe(2);
  });
  await record(at, agent, { variables: { cv, photo } });
  expect(await replay(at, { variables: { cv: other, photo: cv } })).toEqual(['cv other.txt', 'photo cv.txt']);
  const error = await refusal(replay(at, { variables: { cv, photo: 'missing.txt' } }));
  expect([error.code, at.hits]).toEqual(['file_not_found', []]);
});

it('gives the downloads of a recording and of its replay', async () => {
  let requests = 0;
  const at = await scene({
    '/': `<button onclick="location = '/file'">Export</button>`,
    '/file': ({ response }) => {
      response
        .writeHead(200, { 'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent('отчёт.csv')}` })
        .write('a,');
      setTimeout(() => response.end(String(++requests)), 300);
    },
  });
  const agent = playwright(async (page) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Export').click()]);
    await download.path();
  });
  const runs = [await at.page.task('export', agent), await at.page.task('export')];
  expect(runs.map(({ downloads }) => downloads.map(({ name, path }) => [name, readFileSync(path, 'utf8')]))).toEqual([
    [['отчёт.csv', 'a,1']],
    [['отчёт.csv', 'a,2']],
  ]);
});

it('scrolls a list that loads more, to reach what the agent reached', async () => {
  const { recorded } = await sameAgain(
    `<ul id="list"></ul><script>let count = 0;
    const more = () => { for (let i = 0; i < 60; i++) list.insertAdjacentHTML('beforeend', '<li><button onclick="hit(this.textContent)">Item ' + ++count + '</button>'); };
    more(); onscroll = () => scrollY + innerHeight > document.body.scrollHeight - 50 && fetch('/').then(more);</script>`,
    async (page) => {
      while ((await page.getByText('Item 150').count()) === 0) {
        await page.mouse.wheel(0, 5000);
        await page.waitForTimeout(150);
      }
      await page.getByText('Item 150').click();
    },
  );
  expect(recorded).toEqual(['Item 150']);
});

it('repeats a click on empty space that closed something', async () => {
  const { recorded } = await sameAgain(`<label>Title <input onblur="hit(this.value)"></label>`, async (page) => {
    await page.getByLabel('Title').fill('Draft');
    await page.mouse.click(900, 500);
  });
  expect(recorded).toEqual(['Draft']);
});

const LOGIN = `<form method="post" action="/session"><label>User <input name="user"></label><label><input type="checkbox" name="stay"> Stay</label><button>Sign in</button></form>`;

it.each([
  [
    'a script with no events',
    `const [form] = document.forms; form.user.value = 'ada'; form.stay.checked = true; form.submit();`,
  ],
  [
    'a script with events',
    `const [form] = document.forms; form.user.value = 'ada'; form.user.dispatchEvent(new Event('input', { bubbles: true })); form.stay.click(); form.querySelector('button').click();`,
  ],
])('repeats a form that %s filled', async (_, script) => {
  const at = await scene(LOGIN);
  const agent = async ({ page }) => {
    await page.evaluate(`{ ${script} }`);
    await expect.poll(() => at.hits.length).toBe(1);
  };
  expect(await record(at, agent, { variables: { user: 'ada' } })).toEqual(['user=ada&stay=on']);
  expect(await replay(at, { variables: { user: 'bea' } })).toEqual(['user=bea&stay=on']);
});

it.each([
  ['sent a POST request', (page) => page.evaluate(() => fetch('/api', { method: 'POST', body: 'x' }).then(() => {}))],
  ['sent a POST request', (page) => page.evaluate('save()')],
  ['wrote a cookie or local storage', (page) => page.evaluate(() => localStorage.setItem('token', 'x'))],
  ['Storage.setCookies', (page) => page.context().addCookies([{ name: 'a', value: 'b', url: page.url() }])],
  ['<canvas>', (page) => page.locator('canvas').click()],
  ['middle button', (page) => page.getByText('Go').click({ button: 'middle' })],
])('does not save a run that it cannot repeat, and says why: %s', async (why, script) => {
  const at = await scene(
    `<button onclick="hit('go')">Go</button><canvas></canvas><script>const save = () => hit('saved')</script>`,
  );
  const run = await at.page.task(
    'odd',
    playwright(async (page) => {
      await page.getByText('Go').click();
      await script(page);
    }),
  );
  expect(run).toMatchObject({ source: 'agent', saved: false, unsaved: expect.stringContaining(why) });
  expect(await at.entries()).toEqual([]);
});

it('keeps what `act` knew: a pick by position, a dropdown, and a box that was ticked already', async () => {
  const html = (
    names,
    checked,
  ) => `<label><input type="checkbox" id="box" ${checked}> Gift</label><label>Size <select id="size"><option>S<option>L</select></label>
    <ul>${names.map((name) => `<li>${name} <button onclick="hit(['${name}', box.checked, size.value])">Buy</button>`).join('')}</ul>`;
  const at = await scene(html(['Ash', 'Elm'], 'checked'));
  expect(
    await record(at, acts('check Gift', 'select {{size}} in Size', 'click the first Buy button'), {
      variables: { size: 'L' },
    }),
  ).toEqual(['Ash,true,L']);
  at.site.routes['/'] = html(['Fir', 'Ash'], '');
  expect(await replay(at, { variables: { size: 'S' } })).toEqual(['Fir,true,S']);
});

it("leaves the page's own world as it found it", async () => {
  const at = await scene('<button>Go</button>');
  const hooked = () =>
    at.page.evaluate(
      () => Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set === window.original,
    );
  await at.page.evaluate(() => {
    window.original = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set;
  });
  await at.page.task('go', async ({ page }) => {
    expect(await hooked()).toBe(false);
    await page.act('click Go');
  });
  expect(await hooked()).toBe(true);
});

it('stores the state that a toggle was given, and not the click', async () => {
  const html = (on) => `<label><input type="checkbox" id="box" ${on ? 'checked' : ''}> News</label>
    <button role="switch" id="dark" aria-checked="${on}" onclick="this.ariaChecked = this.ariaChecked === 'false'">Dark</button>
    <button id="bold" aria-pressed="${on}" onclick="this.ariaPressed = this.ariaPressed === 'false'">Bold</button>
    <button onclick="hit([box.checked, dark.ariaChecked, bold.ariaPressed])">Save</button>`;
  const at = await scene(html(false));
  await record(
    at,
    playwright(async (page) => {
      for (const text of ['News', 'Dark', 'Bold', 'Save']) await page.getByText(text).click();
    }),
  );
  at.site.routes['/'] = html(true);
  expect(await replay(at)).toEqual(['true,true,true']);
});

it('takes no neighbour for a button that is gone', async () => {
  const save = `<button onclick="hit('saved')">Save</button>`;
  const at = await scene(`${save}<button onclick="hit('discarded')">Discard</button>`);
  await record(
    at,
    playwright((page) => page.getByText('Discard').click()),
  );
  const stored = await at.entries();
  at.site.routes['/'] = save;
  expect([(await refusal(replay(at, BRIEFLY))).facts.reason, at.hits, await at.entries()]).toEqual([
    'not_found',
    [],
    stored,
  ]);
});

it('reaches a row of a virtualised list from the top, and follows its variable', async () => {
  const at =
    await scene(`<div id="view" style="height: 300px; overflow: auto"><div id="rows" style="height: 30000px; position: relative"></div></div><script>
    rows.innerHTML = '<div class="row" style="position: absolute; height: 30px"><span></span> <button onclick="hit(this.previousElementSibling.textContent)">Open</button></div>'.repeat(12);
    (view.onscroll = () => [...rows.children].forEach((row, index) => {
      const at = Math.floor(view.scrollTop / 30) + index;
      row.style.top = at * 30 + 'px'; row.firstChild.textContent = 'Row ' + (at + 1); }))();</script>`);
  const agent = playwright(async (page) => {
    await page.evaluate('view.scrollTop = 635 * 30');
    await page.locator('.row', { hasText: 'Row 640' }).getByRole('button').click();
  });
  await record(at, agent, { variables: { row: 'Row 640' } });
  expect(await replay(at, { variables: { row: 'Row 212' }, timeoutMs: 30_000 })).toEqual(['Row 212']);
});

it('records raw protocol input in a browser that was joined', async () => {
  const at = await scene(
    `<input aria-label="Name" id="who" style="position: absolute; inset: 0 auto auto 0" onchange="hit(this.value)">`,
  );
  const lending = await at.page.startTask('lend the browser');
  await using joined = await Engram.connect(lending.cdpUrl, at.settings);
  const [page] = joined.pages();
  const agent = async ({ cdpUrl, targetId }) => {
    const connection = await Call.run('connect', {}, (call) => connect(cdpUrl, {}, call));
    const session = connection.session(
      (await connection.root.send('Target.attachToTarget', { targetId, flatten: true })).sessionId,
    );
    for (const type of ['mousePressed', 'mouseReleased'])
      await session.send('Input.dispatchMouseEvent', { type, x: 9, y: 9, button: 'left', clickCount: 1 });
    await session.send('Input.insertText', { text: 'Ada' });
    await session.send('Input.dispatchKeyEvent', {
      type: 'keyDown',
      key: 'Enter',
      text: '\r',
      windowsVirtualKeyCode: 13,
    });
    await connection.close();
  };
  expect(await record({ ...at, page }, agent, { variables: { name: 'Ada' } })).toEqual(['Ada']);
  expect(await replay({ ...at, page }, { variables: { name: 'Bea' } })).toEqual(['Bea']);
});

it('refuses a row whose title has moved to another while its other values stayed', async () => {
  const rows = (...all) =>
    `<table>${all.map(([region, name]) => `<tr><td>${region}</td><td>${name}</td><td><button onclick="hit('${name}')">Pay</button></td></tr>`).join('')}</table>`;
  const at = await scene(rows(['West', 'Ann'], ['South', 'Bob']));
  await record(
    at,
    playwright((page) => page.getByRole('button').last().click()),
  );
  at.site.routes['/'] = rows(['South', 'Ann'], ['East', 'Bob']);
  expect([(await refusal(replay(at))).facts.reason, at.hits]).toEqual(['ambiguous', []]);
});
