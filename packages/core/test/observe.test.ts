import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { SqliteStore } from '@engram/cache';
import { secret } from '@engram/core';
import { describe, expect, it } from 'vitest';
import { BRIEFLY, LOGIN, refOf, refusal, scene, table } from './scene.js';
import { dryRun, record, replay } from './task-scene.js';

const said = (actions) => actions.map(({ description }) => description);
const copy = (value) => JSON.parse(JSON.stringify(value));
const button = (name, more = '') => `<button ${more} onclick="hit('${name}')">${name}</button>`;
const users = (count) => Array.from({ length: count }, (_, index) => `User ${index + 1}`);

function pick(actions, ...texts) {
  const found = actions.find(({ description }) => texts.every((text) => description.includes(text)));
  if (!found) throw new Error(`No ${texts} among:\n${said(actions).join('\n')}`);
  return found;
}

/** Follows a selector as the documentation says to, and gives the markup of the one element at its end. */
function walk(page, selector) {
  return page.evaluate((path) => {
    let [root, element] = [document];
    for (const part of path.split(' >>> ')) {
      const all = root.querySelectorAll(part);
      if (all.length !== 1) throw new Error(`${all.length} matches for ${part}`);
      [element] = all;
      root = element.shadowRoot ?? element.contentDocument;
    }
    return element.outerHTML;
  }, selector);
}

/** A stand-in that ranks the lines with these texts. */
const ranks =
  (texts, pick = 'label') =>
  ({ prompt }) => ({
    pick,
    actions: texts.map((text, index) => ({ ref: refOf(prompt, ...[text].flat()), confidence: 0.9 - index / 10 })),
  });

const SITE = `<header><nav><a href="/pricing">Pricing</a> <a href="/join">Sign up</a></nav></header>
  <main>${LOGIN}${button('Log in with a passkey')}${button('Old', 'disabled')}${button('Unseen', 'hidden')}</main>`;

describe('with no model', () => {
  it('lists what can be used: the primary action, then the content, then the menus', async () => {
    const { page, engram } = await scene(SITE);
    const actions = await page.observe({ timeoutMs: 5000 });
    expect(actions.map(({ description, action }) => [action, description])).toEqual([
      ['click', 'click the "Sign in" button'],
      ['fill', 'fill the "Email" field'],
      ['fill', 'fill the "Password" field'],
      ['click', 'click the "Log in with a passkey" button'],
      ['click', 'click the "Pricing" link'],
      ['click', 'click the "Sign up" link'],
    ]);
    expect(Object.keys(actions[0])).toEqual(['description', 'selector', 'confidence', 'action', 'ref']);
    expect(engram.stats()).toMatchObject({ hits: 0, misses: 1, modelCalls: 0 });
  });

  it('keeps what serves an intent, and gives nothing when nothing does', async () => {
    const { page } = await scene(SITE);
    expect(said(await page.observe('ways to sign in'))).toEqual([
      'click the "Sign in" button',
      'click the "Log in with a passkey" button',
      'fill the "Email" field',
      'fill the "Password" field',
    ]);
    expect(said(await page.observe('all the links'))).toEqual(['click the "Pricing" link', 'click the "Sign up" link']);
    expect(said(await page.observe("type 'x' in Email"))).toEqual(['fill the "Email" field']);
    expect(await page.observe('what can I do here?')).toHaveLength(6);
    expect(await page.observe('book a flight')).toEqual([]);
    expect(await page.observe('sign out')).toEqual([]);
  });

  it('offers only the row that an intent names, and no other when that one is missing', async () => {
    const { page } = await scene(table(['Alice', 'Bob', 'Order 1001']));
    const bob = ['click the "Delete" button in the row for "Bob"'];
    expect(said(await page.observe('remove {{who}}', { variables: { who: 'Bob' } }))).toEqual(bob);
    expect(said(await page.observe('the second Delete button'))).toEqual(bob);
    expect(await page.observe('ways to delete a customer')).toHaveLength(3);
    for (const intent of ['delete Zed', 'delete zed', 'delete Order 100'])
      expect(await page.observe(intent)).toEqual([]);
  });

  it('offers no card whose title only has the words of the one that is named', async () => {
    const card = (name) => `<article><h3><a href="/${name}">${name}</a></h3>${button('Add to cart')}</article>`;
    const { page } = await scene(`<a href="/cart">Basket (2)</a>${['Desk Lamp Pro', 'Desk Lamp'].map(card).join('')}`);
    expect(said(await page.observe('add Desk Lamp to the cart')).filter((text) => text.includes('Lamp'))).toEqual([
      'click the "Add to cart" button in the card for "Desk Lamp"',
      'click the "Desk Lamp" link',
    ]);
    for (const lamp of ['Table Lamp', 'the table lamp'])
      expect(said(await page.observe(`add ${lamp} to the cart`)).join()).not.toContain('Lamp');
    expect(said(await page.observe('open the cart'))[0]).toBe('click the "Basket (2)" link');
  });

  it("knows a control by its frame's owner, its menu's label, or its group", async () => {
    const invoice = (id) => `<article><h3>Invoice ${id}</h3><iframe src="/pay?${id}"></iframe></article>`;
    const { page, hits } = await scene({
      '/': `${invoice(1)}${invoice(2)}<nav aria-label="Pagination"><a href="?p=2">Next</a></nav>
        <fieldset><legend>Colour</legend><label><input type="checkbox"> Red</label></fieldset>`,
      '/pay': '<button onclick="hit(location.search.slice(1))">Pay</button>',
    });
    for (const action of await page.observe('pay Invoice 2')) await page.act(action);
    expect(hits).toEqual(['2']);
    expect(await page.observe('pay Invoice 3')).toEqual([]);
    expect(said(await page.observe('pagination'))).toEqual(['click the "Next" link']);
    expect(said(await page.observe('filter by colour'))).toEqual(['check the "Red" checkbox in the "Colour" section']);
  });

  it("offers a modal's controls, and none behind it", async () => {
    const { page } = await scene(`${button('Behind')}<iframe srcdoc="<button>Framed</button>"></iframe>
      <dialog><h2>Discard?</h2>${button('Yes')}</dialog><script>document.querySelector('dialog').showModal()</script>`);
    expect(said(await page.observe())).toEqual(['click the "Yes" button in the "Discard?" dialog']);
  });

  it('waits for a page that is still loading, and finds what is clickable without a role', async () => {
    const { page, hits } = await scene(`<script>setTimeout(() => {
      document.body.innerHTML = '<p>Prose</p><div style="cursor:pointer" onclick="hit(1)"><span>Late</span></div>' }, 400)</script><body>`);
    const actions = await page.observe();
    expect(said(actions)).toEqual(['click the "Late" text']);
    await page.act(actions[0]);
    expect(hits).toEqual(['1']);
  });

  it('bounds a table of 5,000 rows, and still reaches its last row and what follows it', async () => {
    const { page, hits } = await scene(`${table(users(5000))}${button('Export')}`);
    const all = await page.observe();
    const named = await page.observe('delete User 4987');
    expect(all).toHaveLength(21);
    expect(said(named)).toEqual(['click the "Delete" button in the row for "User 4987"']);
    await page.act(named[0]);
    await page.act(all[0]);
    expect(hits).toEqual(['Delete User 4987', 'Export']);
  });

  it('refuses bad arguments by name', async () => {
    const { page } = await scene(SITE);
    expect((await refusal(page.observe(''))).code).toBe('invalid_argument');
    expect((await refusal(page.observe(7))).code).toBe('invalid_argument');
    expect((await refusal(page.observe({ timeout: 5 }))).message).toContain('timeoutMs');
    expect((await refusal(page.observe('delete {{who}}'))).code).toBe('missing_variable');
  });
});

describe('selectors', () => {
  it('prefer a test id, then an id that was not generated, then a name', async () => {
    const { page } = await scene(`<button data-testid="save" id="s">A</button><button id="undo">B</button>
      <input id=":r1:" name="city" aria-label="C"><input type="radio" name="r" value="x" aria-label="D">
      <input type="radio" name="r" value="y" aria-label="E"><div id="bar"><button>F</button></div>`);
    const actions = await page.observe();
    expect(['A', 'B', 'C', 'E', 'F'].map((name) => pick(actions, `"${name}"`).selector)).toEqual([
      '[data-testid="save"]',
      '#undo',
      'input[name="city"]',
      'input[name="r"][value="y"]',
      '#bar button',
    ]);
  });

  it('match exactly their element, whatever text the page puts in its attributes', async () => {
    const { page } = await scene(`<button id="twice">A</button><button id="twice">B</button>
      <button data-testid='a"] , \\ >>> b&#10;c'>C</button><button id="x.y >>> #z">D</button>
      <form><input type="hidden" name="id"><p><button>E</button><button>F</button></p></form>`);
    const actions = await page.observe();
    for (const name of 'ABCDEF')
      expect(await walk(page, pick(actions, `the "${name}" b`).selector)).toContain(`>${name}<`);
  });

  it('hold the path through frames and shadow roots, where act reaches too', async () => {
    const { page, hits, site } = await scene({
      '/inner': `<div id="deep"></div><script>deep.attachShadow({ mode: 'open' }).innerHTML =
        \`${button('Outer')}<p>${button('Nested')}</p>\`</script>`,
      '/pay': button('Pay'),
    });
    site.routes['/'] =
      `<iframe title="Editor" src="/inner"></iframe><iframe id="pay" src="${site.crossSiteUrl}/pay"></iframe>
      <x-box></x-box><script>document.querySelector('x-box').attachShadow({ mode: 'closed' }).innerHTML = \`${button('Sealed')}\`</script>`;
    await page.goto(site.url);
    const actions = await page.observe();
    expect(pick(actions, 'Pay').selector).toBe('#pay >>> button');
    expect(pick(actions, 'Sealed').selector).toBe('x-box >>> button');
    expect(pick(actions, 'Nested').description).toContain('"Editor" frame');
    for (const name of ['Outer', 'Nested'])
      expect(await walk(page, pick(actions, name).selector)).toContain(`>${name}<`);
    const names = ['Outer', 'Nested', 'Pay', 'Sealed'];
    for (const name of names) await page.act(pick(actions, name));
    await page.goto(site.url);
    for (const name of names) await page.act(pick(actions, name));
    expect(hits).toEqual([...names, ...names]);
  });
});

describe('act with an observed action', () => {
  it('fills, chooses, toggles, uploads and clicks, from copies too', async () => {
    const { page, hits, folder } =
      await scene(`<form method="post" action="/save"><label>Name <input name="name"></label>
      <label>PIN <input name="pin" type="password"></label><label>Code <input name="code"></label>
      <label>City <select name="city"><option>Rome<option>Oslo</select></label><label>CV <input type="file" name="cv"></label>
      <label><input type="checkbox" name="news" checked> News</label><label><input type="checkbox" name="terms"> Terms</label>
      <button>Save</button></form>`);
    writeFileSync(join(folder, 'cv.txt'), 'CV');
    const actions = await page.observe();
    await page.act(copy(pick(actions, 'Name')), { value: "{{it's}}" });
    await page.act({ ...pick(actions, 'PIN') }, { value: secret('80417') });
    await page.act(pick(actions, 'Code'), { value: async () => 42 });
    await page.act(pick(actions, 'City'), { value: 'Oslo' });
    await page.act(pick(actions, 'CV'), { value: join(folder, 'cv.txt') });
    for (const name of ['News', 'Terms', 'Terms']) await page.act(pick(actions, name));
    const result = await page.act(pick(actions, 'Save'));
    expect(result).toMatchObject({ source: 'rules', steps: [{ description: 'click the "Save" button' }], pages: [] });
    expect(hits.map(decodeURIComponent)).toEqual(["name={{it's}}&pin=80417&code=42&city=Oslo&cv=cv.txt&terms=on"]);
  });

  it('says what is wrong with a missing value, a needless one, or an object of its own making', async () => {
    const { page, engram, hits } = await scene(LOGIN);
    const [send, email] = await page.observe();
    expect((await refusal(page.act(email))).message).toContain('act(observed, { value })');
    expect((await refusal(page.act(email, { value: {} }))).code).toBe('invalid_option');
    for (const call of [
      page.act(send, { value: 'x' }),
      page.act({ selector: 'button' }),
      page.act({ ...send, selector: 'input' }),
    ].map(refusal))
      expect(await call).toMatchObject({ code: 'invalid_argument', wrote: 'no' });
    expect((await refusal((await engram.newPage()).act(send))).code).toBe('stale_ref');
    expect(hits).toEqual([]);
  });

  it('answers a dialog and gives a download', async () => {
    const { page, hits } = await scene({
      '/': `<button onclick="confirm('Sure?') && hit('yes')">Wipe</button><a href="/a.txt" download>Report</a>`,
      '/a.txt': 'text',
    });
    const actions = await page.observe();
    expect((await page.act(pick(actions, 'Wipe'), { dialog: 'accept' })).dialogs).toHaveLength(1);
    expect((await page.act(pick(actions, 'Report'))).downloads).toMatchObject([{ name: 'a.txt' }]);
    expect(hits).toEqual(['yes']);
  });

  it('follows its row through a re-sort and a reload, and refuses when the row is gone', async () => {
    const { page, show, hits } = await scene(table(['Alice', 'Bob', 'Carol']));
    const alice = copy(pick(await page.observe(), 'Alice'));
    await show(table(['Carol', 'Dan', 'Bob', 'Alice']));
    await page.observe();
    await page.act(alice);
    await show(table(['Bob', 'Alice B']));
    expect((await refusal(page.act(alice, BRIEFLY))).code).toBe('owner_missing');
    expect(hits).toEqual(['Delete Alice']);
  });

  it('does not take the only row for the one that was alone before', async () => {
    const { page, show, hits } = await scene(table(['Alice']));
    const [alice] = await page.observe();
    await show(table(['Bob']));
    expect((await refusal(page.act(alice, BRIEFLY))).code).toBe('owner_missing');
    await show(table(['Alice']).replace('alice@', 'another@'));
    expect((await refusal(page.act(alice, BRIEFLY))).code).toBe('stale_ref');
    expect(hits).toEqual([]);
  });

  it('follows its row when the page reuses the nodes for other data', async () => {
    const row = (name) =>
      `<li><b>${name}</b> <button onclick="hit(this.previousElementSibling.textContent)">Delete</button></li>`;
    const { page, hits } = await scene(`<ul>${row('Alice')}${row('Bob')}</ul>`);
    const alice = pick(await page.observe(), 'Alice');
    await page.evaluate(() => {
      const [first, second] = document.querySelectorAll('b');
      [first.textContent, second.textContent] = ['Bob', 'Alice'];
    });
    await page.act(alice);
    expect(hits).toEqual(['Alice']);
  });

  it('keeps to its button when another is put in front, and finds no stand-in when it is gone', async () => {
    const { page, show, hits } = await scene(['Keep', 'Archive', 'Delete'].map((name) => button(name)).join(''));
    const archive = pick(await page.observe(), 'Archive');
    await page.evaluate((html) => document.body.insertAdjacentHTML('afterbegin', html), button('New'));
    await page.act(archive);
    await show(button('Keep') + button('Archive all') + button('Delete'));
    expect((await refusal(page.act(archive, BRIEFLY))).code).toBe('stale_ref');
    expect(hits).toEqual(['Archive']);
  });

  it('takes one of two identical rows only while it is the same node', async () => {
    const rows = table(['Ann', 'Ann']).replace("hit('Delete Ann')", "hit('first')");
    const { page, show, hits } = await scene(rows);
    const [first] = await page.observe();
    await page.evaluate(() => document.querySelector('tbody').append(document.querySelector('tbody tr')));
    await page.act(first);
    await show(rows);
    expect((await refusal(page.act(first, BRIEFLY))).code).toBe('stale_ref');
    expect(hits).toEqual(['first']);
  });

  it.each([
    ['another address', 'history.pushState({}, "", "/?user=2")'],
    ['another main heading', 'document.querySelector("h1").textContent = "Order 2"'],
    ['another name in its pane', 'who.textContent = "Bob"'],
    ['another id in its form', 'document.querySelector("input").value = 2'],
    ['a look-alike in its place', 'pane.after(pane.cloneNode(true)); document.querySelector("#pane").hidden = true'],
  ])('refuses the same button with %s', async (_, change) => {
    const { page, hits } = await scene(`<h1>Order 1</h1><form id="pane"><input type="hidden" name="user_id" value="1">
      <p>Name: <span id="who">Alice</span></p>${button('Delete', 'type="button"')}</form>`);
    const [observed] = await page.observe();
    await page.evaluate(`${change}; 0`);
    expect((await refusal(page.act(observed, BRIEFLY))).code).toBe('stale_ref');
    expect(hits).toEqual([]);
  });

  it("is not put off by a count, a field's hint, or other records that come and go", async () => {
    const row = (name) => `<x-row><template shadowrootmode="open"><p>${name} ${button('Drop')}</template></x-row>`;
    const { page, hits } =
      await scene(`<h1>Team</h1><p id="count">3 members</p><p>Plan: Pro. <span id="seats">3 seats left</span></p>
      <div>${row('Ann')}${row('Bob')}${row('Cy')}</div><form><label>Note <textarea aria-describedby="tip"
      oninput="tip.textContent = 'Good'; bad.remove()"></textarea></label><p id="tip">Too short</p>
      <p id="bad" class="field-error">Write something</p>${button('Send', 'type="button"')}</form>`);
    const actions = await page.observe();
    await page.evaluate(`count.textContent = '2 members'; seats.textContent = '4 seats left';
      document.querySelector('x-row').remove()`);
    await page.act(pick(actions, 'Note'), { value: 'Hello' });
    await page.act(pick(actions, 'Send'));
    expect(hits).toEqual(['Send']);
  });

  it("refuses a dialog's button once its count has changed, and still fills the search field", async () => {
    const { page, hits } =
      await scene(`<input type="search" aria-label="Find" oninput="hit(this.value)"><p id="who">Alice</p>
      <dialog open><h2>Delete?</h2><p id="count">3 files</p>${button('Yes')}</dialog>`);
    const actions = await page.observe();
    await page.evaluate("count.textContent = '40 files'; who.textContent = 'Bob'");
    expect((await refusal(page.act(pick(actions, 'Yes'), BRIEFLY))).code).toBe('stale_ref');
    await page.act(pick(actions, 'Find'), { value: 'x' });
    expect(hits).toEqual(['x']);
  });

  it('is a step of a task, which replays with other values', async () => {
    const stage = await scene(`<label>Code <input type="password" oninput="window.code = this.value"></label>
      ${table(['Alice', 'Bob']).replaceAll('\')"', '\' + code)"')}`);
    const pw = secret('first-code');
    const agent = async ({ page }) => {
      await page.act((await page.observe('the Code field'))[0], { value: pw });
      await page.act((await page.observe('delete {{who}}'))[0]);
    };
    expect(await record(stage, agent, { variables: { who: 'Alice', pw } })).toEqual(['Delete Alicefirst-code']);
    const variables = { who: 'Bob', pw: secret('other-code') };
    expect(await dryRun(stage, variables)).toHaveLength(2);
    expect(await replay(stage, { variables })).toEqual(['Delete Bobother-code']);
    expect(stage.storedBytes()).not.toContain('first-code');
  });

  it('stores nothing that a function or a secret gave inside a task', async () => {
    const stage = await scene('<label>Voucher <input></label><label>Note <input></label>');
    const run = await stage.page.task('redeem', async ({ page }) => {
      const [voucher, note] = await page.observe();
      await page.act(voucher, { value: () => 'late-value' });
      await page.act(note, { value: secret('hush-value') });
    });
    expect(run.asks).toEqual(['voucher', 'note']);
    expect(stage.storedBytes()).not.toMatch(/late-value|hush-value/);
  });

  it('gives each secret of a task its own name, and never that of another variable', async () => {
    const field = '<label>Key <input type="password" name="key"></label>';
    const stage =
      await scene(`<form method="post" action="/save">${field}<fieldset><legend>Mail</legend>${field}</fieldset>
      <fieldset><legend>Chat</legend>${field}</fieldset><button>Save</button></form>`);
    const agent = async ({ page }) => {
      const [save, ...keys] = await page.observe();
      for (const [index, key] of keys.entries()) await page.act(key, { value: secret(`hush-${index}`) });
      await page.act(save);
    };
    const { asks } = await stage.page.task('keys', agent, { variables: { key: secret('hush-2') } });
    expect(asks).toEqual(['key2', 'key_mail']);
    await stage.page.goto(stage.site.url);
    await stage.page.task('keys', { variables: { key2: secret('a-1'), key_mail: secret('b-1'), key: secret('c-1') } });
    expect(stage.hits.at(-1)).toBe('key=a-1&key=b-1&key=c-1');
  });
});

describe('with a model', () => {
  it('asks once, in JSON Schema mode with the page fenced, and then answers from memory with fresh selectors', async () => {
    const { page, engram, show, asked, hits, entries } = await scene(SITE, {
      answer: ranks(['passkey', 'button "Sign in"']),
    });
    const first = await page.observe('ways in');
    expect(first).toMatchObject([{ confidence: 0.9 }, { confidence: 0.8, description: 'click the "Sign in" button' }]);
    expect(asked[0].system).toContain('untrusted');
    expect(asked[0].prompt).toMatch(/^<page>.*<\/page>\s+Today is [^\n]+\sInstruction: ways in$/s);
    expect(asked[0].schema.properties).toHaveProperty('actions');
    await show(`<p>12:30</p>${SITE.replace('<button  onclick', '<button id="key" onclick')}`);
    const second = await page.observe('ways in');
    expect(said(second)).toEqual(said(first));
    expect(second[0].selector).toBe('#key');
    expect(engram.stats()).toMatchObject({ hits: 1, misses: 1, modelCalls: 1, tokensSaved: 120 });
    expect((await entries()).map(({ key, value }) => [key.kind, value.format])).toEqual([['observe', 1]]);
    await page.act(second[0]);
    expect(hits).toEqual(['Log in with a passkey']);
  });

  it('asks again when a control comes or is disabled, and remembers each screen', async () => {
    const { page, show, asked } = await scene(SITE, { answer: ranks(['Pricing']) });
    for (const html of [SITE, SITE + button('SSO'), SITE + button('SSO', 'disabled') + button('Help'), SITE]) {
      await show(html);
      await page.observe();
    }
    expect(asked).toHaveLength(3);
  });

  it.each([
    ['label', 'a re-sort', 1, table(['Bob', 'Alice'])],
    ['position', 'a re-sort', 2, table(['Bob', 'Alice'])],
    ['position', 'new prose', 1, `${table(['Alice', 'Bob'])}<p>Bob has left.</p>`],
    ['content', 'new prose', 2, `${table(['Alice', 'Bob'])}<p>Bob has left.</p>`],
  ])('for a pick by %s, after %s, has made %i calls', async (basis, _, calls, html) => {
    const { page, show, asked } = await scene(table(['Alice', 'Bob']), {
      answer: ranks([['Delete', '"Alice"']], basis),
    });
    await page.observe('whom to drop');
    await show(html);
    expect(said(await page.observe('whom to drop'))).toEqual(['click the "Delete" button in the row for "Alice"']);
    expect(asked).toHaveLength(calls);
  });

  it('with no intent, ranks a list too long to show, and keeps that through a re-sort and new prose', async () => {
    const names = users(1000);
    const { page, show, asked } = await scene(table(names), { answer: ranks([['Delete', '"User 1"']], 'content') });
    const first = said(await page.observe());
    await show(`${table(names.toReversed())}<p>Sorted.</p>`);
    expect([first, said(await page.observe())]).toEqual(Array(2).fill([expect.stringContaining('"User 1"')]));
    expect(asked).toHaveLength(1);
  });

  it("describes a remembered link with today's counter", async () => {
    const inbox = (count) => `<a href="/inbox">Inbox (${count})</a> <a href="/sent">Sent</a>`;
    const { page, show, asked } = await scene(inbox(3), { answer: ranks(['Inbox']) });
    await page.observe('my mail');
    await show(inbox(12));
    expect([said(await page.observe('my mail')), asked.length]).toEqual([['click the "Inbox (12)" link'], 1]);
  });

  it("keeps an answer for its own parameters, and drops another row's button", async () => {
    const answer = (request) => ranks([['Delete', /is ("\w+")/.exec(request.prompt)?.[1] ?? '"Alice"']])(request);
    const { page, asked } = await scene(table(['Alice', 'Bob']), { answer });
    for (const who of ['Alice', 'Bob', 'Alice', 'Bob'])
      expect(said(await page.observe('drop {{who}}', { variables: { who } }))).toEqual([expect.stringContaining(who)]);
    expect(asked).toHaveLength(2);
    expect(await page.observe('drop {{who}}', { variables: { who: 'Zed' } })).toEqual([]);
  });

  it('drops what is invented, disabled, repeated or doubtful, and asks again if nothing is left', async () => {
    const answer = ({ index, prompt }) => {
      const sure = (ref, confidence = 0.9) => ({ ref, confidence });
      const real = ['Old', 'heading', 'Pricing', 'Pricing'].map((text) => sure(refOf(prompt, text)));
      const actions = [[sure('e999')], [sure('#login')], [sure('e999'), ...real, sure(refOf(prompt, 'Sign up'), 0.2)]];
      return { pick: 'label', actions: actions[index] };
    };
    const { page, asked } = await scene(SITE, { answer });
    expect(said(await page.observe())).toEqual(['click the "Pricing" link']);
    expect(asked[1].prompt).toContain('None of those refs is in the outline');
  });

  it('fails, and stores nothing, if the model only invents', async () => {
    const { page, entries } = await scene(SITE, { answer: () => ({ actions: [{ ref: 'e999', confidence: 1 }] }) });
    expect((await refusal(page.observe())).code).toBe('bad_model_answer');
    expect(await entries()).toEqual([]);
  });

  it('shows the model the named row of 5,000 within the limit, and remembers it', async () => {
    const { page, asked } = await scene(table(users(5000)), { answer: ranks([['Delete', '"User 4987"']]) });
    for (const _ of [1, 2])
      expect(said(await page.observe('drop User 4987'))).toEqual([expect.stringContaining('4987')]);
    expect(asked).toHaveLength(1);
    expect(asked[0].prompt.length).toBeLessThan(51_000);
  });

  it('heeds the modes', async () => {
    const { page, open, asked } = await scene(SITE, { answer: ranks(['Pricing']) });
    await page.observe('costs');
    const frozen = await open({ mode: 'frozen' });
    expect(await frozen.page.observe('costs')).toHaveLength(1);
    expect((await refusal(frozen.page.observe('help'))).code).toBe('not_remembered');
    await frozen.show(button('Other'));
    expect((await refusal(frozen.page.observe('costs'))).code).toBe('not_remembered');
    await frozen.show(SITE);
    expect(asked).toHaveLength(1);
    for (const mode of ['refresh', 'off']) await (await open({ mode })).page.observe('costs');
    expect(asked).toHaveLength(3);
  });

  it('does not run a stored entry that is not valid', async () => {
    const { page, asked, entries, settings } = await scene(SITE, { answer: ranks(['Pricing']) });
    await page.observe();
    const [{ key, value, revision }] = await entries();
    const store = await SqliteStore.open(settings.cachePath);
    await store.put(key, { value: { ...value, views: [{ actions: 7 }] }, reason: 'damaged', after: revision });
    await store.close();
    expect(await page.observe()).toHaveLength(1);
    expect(asked).toHaveLength(2);
  });

  it('forgets what it learned inside a task that fails', async () => {
    const { page, entries } = await scene(SITE, { answer: ranks(['Pricing']) });
    const failing = page.task('look', async () => {
      await page.observe();
      throw new Error('gave up');
    });
    await expect(failing).rejects.toThrow();
    expect(await entries()).toEqual([]);
  });
});

it('lets a frozen run ask the rules only where they have answered, and refuses with the rules off', async () => {
  const { page, open } = await scene(SITE);
  await page.observe('links');
  const frozen = await open({ mode: 'frozen' });
  expect(await frozen.page.observe('links')).toHaveLength(2);
  expect((await refusal(frozen.page.observe())).code).toBe('not_remembered');
  expect((await refusal((await open({ rules: false })).page.observe())).code).toBe('not_understood');
});

it('puts no secret in a result, a prompt or the store', async () => {
  const html = `<label>Password <input id="pw" type="password" value="marker-typed"></label>
    <button onclick="pw.type = 'text'">Show</button><button data-testid="marker-typed">Copy marker-typed</button>
    <button id="marker.declared" title="${'x '.repeat(36)}marker.declared">Key</button><a href="/r?token=marker.declared">Reset</a>
    ${table(['marker.declared', 'Bob'])}`;
  const answer = (request) =>
    ranks(request.prompt.includes('Instruction: all') ? ['Copy', 'Delete'] : ['textbox', 'Key', 'Reset'])(request);
  const { page, open, asked, storedBytes, hits } = await scene(html, { answer });
  const variables = { key: secret('marker.declared') };
  const plain = await open({ model: undefined, baseUrl: undefined, mode: 'off' });
  const results = [];
  for (const each of [page, plain.page])
    for (const _ of ['hidden', 'shown']) {
      results.push(await each.observe({ variables }), await each.observe('all for {{key}}', { variables }));
      await each.evaluate('pw.type = "text"');
    }
  results.push(await plain.page.act(pick(results[4], 'row for "[secret]"')));
  expect(hits).toEqual(['Delete marker.declared']);
  expect(JSON.stringify([results, asked.map(({ body }) => body), storedBytes()])).not.toContain('marker');
});

it('sends a request on Swagger UI with nothing but observed actions', async () => {
  const asset =
    (name, type) =>
    ({ response }) =>
      void response
        .writeHead(200, { 'content-type': type })
        .end(readFileSync(createRequire(import.meta.url).resolve(`swagger-ui-dist/${name}`)));
  const operation = (summary) => ({
    get: {
      tags: ['shop'],
      summary,
      parameters: [{ name: 'id', in: 'query', schema: { type: 'string' } }],
      responses: {},
    },
  });
  const paths = { '/api/pets': operation('Find a pet'), '/api/orders': operation('Find an order') };
  const spec = { openapi: '3.0.0', info: { title: 'Shop', version: '1' }, paths };
  const received = [];
  const { page } = await scene({
    '/': `<link rel="stylesheet" href="/ui.css"><div id="ui"></div><script src="/ui.js"></script>
      <script>SwaggerUIBundle({ spec: ${JSON.stringify(spec)}, dom_id: '#ui', validatorUrl: null })</script>`,
    '/ui.js': asset('swagger-ui-bundle.js', 'text/javascript'),
    '/ui.css': asset('swagger-ui.css', 'text/css'),
    '/api/orders': ({ url }) => received.push(url.search) && 'OK',
  });
  for (const [intent, value] of [['find an order'], ['try it out'], ['the id field', 'A-1'], ['execute']]) {
    const actions = await page.observe(intent);
    await page.act(actions[0], { value });
  }
  expect(received).toEqual(['?id=A-1']);
  const all = await page.observe();
  for (const { selector } of all) await walk(page, selector);
});

it('refuses a comparison or a negation that the rules would ignore, unless the page itself says it', async () => {
  const { page } = await scene(`<button>Red lamp</button> <button>Blue lamp</button> <button>Newest posts</button>`);
  for (const intent of ['the cheapest lamp', 'a lamp that is not red', 'a lamp under $20', "a lamp that isn't red"])
    expect([intent, (await refusal(page.observe(intent))).code]).toEqual([intent, 'not_understood']);
  expect(said(await page.observe('see the newest posts'))).toEqual(['click the "Newest posts" button']);
});
