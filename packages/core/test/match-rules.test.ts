// For each match rule and word list that no other test needs: a page on which Engram goes wrong without it.
// Each test's name starts with the rule's id or the list's name.
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { grid, reader, shell } from './reading.js';
import { BRIEFLY, clicks, refusal, scene } from './scene.js';
import { playwright, record, replay } from './task-scene.js';

const button = (name, hit = name, more = '') => `<button ${more} onclick="hit('${hit}')">${name}</button>`;
const link = (name) => `<a href="/go" onclick="hit('${name}'); return false">${name}</a>`;
const field = (label, more) => `<label>${label} <input ${more} oninput="hit('${label}')"></label>`;
const tick = (label) => `<label><input type="checkbox" name="news" onchange="hit('${label}')"> ${label}</label>`;
const icon = (inner, more = '') => button(inner, 'icon', more);
const rows = (headers, ...records) =>
  grid(
    [...headers, ''],
    records.map((cells, at) => [...cells, button('Delete', `row ${at}`)]),
  );
const cards = (...bodies) =>
  bodies.map((body, at) => `<article>${body} ${button('Delete', `card ${at}`)}</article>`).join('');
const named = (...names) => rows(['Name'], ...names.map((name) => [name]));
const section = (title, body, tag = 'h2') => `<section><${tag}>${title}</${tag}>${body}</section>`;
const dropdown = (mark, shown) =>
  `<div>City <div class="${mark}"><div id="v" style="cursor:pointer" onclick="l.hidden = false">${shown}</div></div></div><div id="l" hidden><div style="cursor:pointer" onclick="hit(v.textContent = 'Oslo'); l.hidden = true">Oslo</div></div>`;
const DELETE_ANN = "click Delete in the 'Ann' row";
const BY_NAME = "click Delete in the '{{name}}' row";
const name = (value) => ({ variables: { name: value } });

/** Acts on a page, and expects these hits, or a refusal if there are none. */
async function expectHits({ page, hits }, instruction, expected, options = {}) {
  if (expected.length === 0) await refusal(page.act(instruction, { ...BRIEFLY, ...options }));
  else await page.act(instruction, options);
  await expect.poll(() => [...new Set(hits)]).toEqual(expected);
}

describe('the rules', () => {
  it.each([
    ['title-counter', "click Delete in the 'Inbox' row", named('Inbox (3)', 'Inbox archive'), ['row 0']],
    [
      'said-field',
      "click Delete in the 'Oslo' row",
      rows(['Name', 'City'], ['Ann', 'Rome'], ['Bob', 'Oslo']),
      ['row 1'],
    ],
    ['reference-column', DELETE_ANN, rows(['Name', 'Coach'], ['Bob', 'Ann'], ['Cy', 'Bob']), []],
    [
      'said-kind',
      "click Delete in the 'Drafts' section",
      named('Drafts', 'Sent') + section('Drafts', button('Delete')),
      ['Delete'],
    ],
    ['other-kind', 'click Save in the dialog', section('Profile', button('Save')), []],
    ['landmark', "click Delete in the 'Account' row", `<aside aria-label="Account">${button('Delete')}</aside>`, []],
    ['whole-page', DELETE_ANN, `<p>Ann</p><p>is signed in.</p>${button('Delete')}`, []],
    ['out-of-reach', DELETE_ANN, `<div><p>Ann</p><div><p>Quarterly report</p>${button('Delete')}</div></div>`, []],
    ['padding', "type 'a' in email", field('Your email address'), ['Your email address']],
    [
      'unnamed-field',
      'click Milk',
      `<ul><li><input type="checkbox" onchange="hit('box')"><span onclick="hit('text')">Milk</span></ul>`,
      ['text'],
    ],
    ['no-dropdown', "select 'CSV' in Export", button('Export'), []],
    [
      'popup-list',
      'click the City field',
      `<input aria-label="City" aria-controls="l" onclick="hit('field')"><ul id="l" role="listbox" aria-label="City"><li role="option">Oslo</ul>`,
      ['field'],
    ],
    [
      'PROMPT_OPTION',
      "select 'Archive' in Actions",
      `<select aria-label="Actions" onchange="hit(value); setTimeout(() => selectedIndex = 0, 30)"><option>Choose one<option>Archive</select>`,
      ['Archive'],
    ],
    [
      'ADVERT_CLASS',
      'click the first result',
      `<ol class="results"><li class="ad">${link('Offer')}<li>${link('Atlas')}<li>${link('Globe')}</ol>`,
      ['Atlas'],
    ],
    ['NAME_COLUMN', DELETE_ANN, rows(['Company', 'Name'], ['Acme', 'Bob Ray'], ['Bolt', 'Ann Lee']), ['row 1']],
    ['DROPDOWN_CLASS', "select 'Oslo' in City", dropdown('dropdown', 'Rome'), ['Oslo']],
    ['DROPDOWN_PROMPT', "select 'Oslo' in City", dropdown('box', 'Choose one'), ['Oslo']],
    [
      'ADVERT_TAG',
      'click the first result',
      `<ol class="results"><li><small>Sponsored</small> ${link('Offer')}<li>${link('Atlas')}<li>${link('Globe')}</ol>`,
      ['Atlas'],
    ],
    ['RESULT_NOUN', 'click the first result', `<ol><li>${link('Atlas')}<li>${link('Globe')}</ol>`, ['Atlas']],
    [
      'LANDMARK_ROLES',
      'click Help in the footer',
      `<header>${button('Help', 'header')}</header><footer>${button('Help', 'footer')}</footer>`,
      ['footer'],
    ],
    ['DISABLED_LINK_SELECTOR', 'click Next', `<ul><li class="disabled">${link('Next')}</ul>`, []],
    [
      'LABEL_SELECTOR',
      "type 'a' in Email",
      `<div><input oninput="hit('Email')"><div class="floating-label">Email</div></div>`,
      ['Email'],
    ],
    ['ICON_LIGATURE_CLASS', 'click Save', button('<i class="material-icons">check</i> Save', 'Save'), ['Save']],
    [
      'ICON_MODIFIER',
      'click the delete icon',
      icon('<i class="fa-solid fa-trash"></i>', 'style="padding:9px"'),
      ['icon'],
    ],
    ['STYLING_WORD', 'click the refresh button', icon('', 'class="btn-refresh" style="padding:9px"'), ['icon']],
    [
      'PURPOSE_ATTRIBUTE',
      'click the collapse button',
      icon('<i class="fa fa-minus"></i>', 'data-card-widget="collapse" style="padding:9px"'),
      ['icon'],
    ],
    [
      'AUTOCOMPLETE_CLASS',
      "select 'Oslo' in City",
      `<div class="typeahead"><label>City <input oninput="l.hidden = false"></label></div><div id="l" role="listbox" hidden><div role="option" onclick="hit('Oslo'); l.hidden = true">Oslo</div></div>`,
      ['Oslo'],
    ],
  ])('%s: %s', async (_, instruction, html, expected) => {
    await expectHits(await scene(html), instruction, expected);
  });

  it('enabled-state: a disabled button does not hide an enabled one of its name', async () => {
    const { page } = await scene('<button disabled>Next</button><a href="/2">Next</a>');
    expect(await page.exists('the Next button', { enabled: true })).toBe(true);
  });

  it('no-toggle: a plain button is left to the model when something is to be switched on', async () => {
    const stage = await scene(button('Sync') + button('Turn on'), { answer: clicks('Turn on') });
    await expectHits(stage, 'enable Sync', ['Turn on']);
  });
});

describe('memory', () => {
  const help = (where) => `<${where}>${button('Help', where)}</${where}>`;
  const team = (...people) =>
    grid(
      ['Name', 'Team', ''],
      people.map(([who, has]) => [who, 'Red', has ? button('Delete', who) : '']),
    );
  const inbox = (...counts) =>
    grid(
      ['Name', ''],
      counts.map(([who, count]) => [who, button(`Inbox (${count})`, who + count)]),
    );
  const text = (tag, words) =>
    `<${tag} id="t">${words}</${tag}><script>t.addEventListener('click', () => hit('${tag}'))</script>`;
  const dialog = (title) => `<dialog open><h2>${title}</h2>${button('Save', 'dialog')}</dialog>`;
  const modal = (title) =>
    `<div class="modal" style="position:fixed;inset:0;background:#fff"><p>${title}</p>${button('Confirm', title)}</div>`;

  it.each([
    ['limiting-word', "check 'Send me offers'", tick('Send me offers'), tick('Never send me offers'), []],
    ['negating-prefix', 'click Subscribe', link('Subscribe'), link('Unsubscribe'), []],
    ['other-number', "click 'Buy 10 credits'", link('Buy 10 credits'), link('Buy 100 credits'), []],
    ['other-currency', "click 'Pay $10'", link('Pay $10'), link('Pay €10'), []],
    [
      'TOGGLE_URL',
      'click Watch',
      link('Watch').replace('/go', '/toggle'),
      link('Ignore').replace('/go', '/toggle'),
      [],
    ],
    [
      'no-suggestions',
      "select 'Oslo' in City",
      '<label>City <select><option>Rome<option>Oslo</select></label>',
      field('City'),
      [],
    ],
    [
      'two-changes',
      "type '1' in Token",
      section('Verify', field('Token', 'name="code"')),
      field('Voucher', 'name="code"'),
      [],
    ],
    [
      'same-section',
      'click Save',
      section('Billing', button('Save')),
      section('Shipping', button('Save')),
      [],
      { rules: false },
    ],
    [
      'nearest-heading',
      'click Save',
      section('Profile', button('Save')),
      section('Profile', button('Save') + section('Photo', button('Save', 'photo'), 'h3')),
      ['Save'],
    ],
    [
      'not-inert',
      'click Shop',
      button('Shop'),
      `<div aria-hidden="true">${button('Shop', 'clone')}</div>${button('Shop')}`,
      ['Shop'],
    ],
    ['given-landmark', 'click Help in the footer', help('footer'), help('header'), []],
    [
      'keyless',
      'click Close',
      `<dialog open>${icon('', 'aria-label="Close"')}</dialog>`,
      section('Your account', icon('', 'aria-label="Close"')),
      [],
      { rules: false },
    ],
    ['heading-text', 'click Reports', text('div', 'Reports'), text('h2', 'Reports'), [], { rules: false }],
    [
      'DIALOG_CLASS',
      'click Confirm',
      `<p>Your order</p>${button('Confirm')}`,
      modal('Erase everything?'),
      [],
      { rules: false },
    ],
    [
      'dialog-inlined',
      "click Save in the 'Address' dialog",
      dialog('Address'),
      `${section('Address', button('Save'))}<script>setTimeout(() => document.body.insertAdjacentHTML('beforeend', \`${dialog('Address')}\`), 250)</script>`,
      ['dialog'],
    ],
    [
      'picture',
      'click the share button',
      icon('<i class="fa fa-share"></i>', 'data-testid="b1" style="padding:9px"'),
      icon('<svg width="9" height="9"><path d="M0 0"/></svg>', 'data-testid="b1"'),
      ['icon'],
    ],
    [
      'longer',
      "type 'a' in 'Search for'",
      field('', 'placeholder="Search for"'),
      field('', 'placeholder="Search for books"'),
      [''],
    ],
    ['unlabelled', "type 'a' in Coupon", field('Coupon', 'id="c"'), field('', 'id="c"'), ['']],
    ['GENERATED_TOKEN', "type 'a' in Coupon", field('Coupon', 'id="input-42"'), field('', 'id="input-42"'), []],
    [
      'TRANSIENT_CLASS',
      DELETE_ANN,
      cards('<h3>Anvil</h3><p class="who active">Ann</p>', '<h3>Awl</h3><p class="who">Bob</p>'),
      cards('<h3>Drift</h3><p class="who active">Bob</p>', '<h3>Forge</h3><p class="who">Ann</p>'),
      ['card 1'],
      { rules: false },
    ],
    [
      'column-still-there',
      DELETE_ANN,
      rows(['Order', 'Buyer'], ['#101', 'Ann'], ['#102', 'Bob']),
      rows(['Name', 'Order', 'Buyer'], ['Ann', '#102', 'Bob'], ['Cy', '#103', 'Di']),
      [],
    ],
    ['other-known-column', DELETE_ANN, rows(['Name', 'Buyer'], ['Bob', 'Ann'], ['Cy', 'Di']), named('Ann', 'Cy'), []],
    [
      'column-became-title',
      DELETE_ANN,
      rows(['Name', 'Buyer'], ['Anvil', 'Ann'], ['Bellows', 'Di']),
      cards('<h3>Di</h3>', '<h3>Ann</h3>'),
      ['card 1'],
    ],
    [
      'marked-class',
      DELETE_ANN,
      cards('<p class="who">Ann</p>', '<p class="who">Bob</p>'),
      cards('<p class="by">Ann</p><p class="who">Bob</p>', '<p class="who">Cy</p>'),
      [],
    ],
    [
      'other-values',
      "click Delete in the 'Oslo' row",
      rows(['Name', 'City'], ['Ann', 'Oslo'], ['Bob', 'Rome']),
      cards('<h3>Bob</h3><p>Rome</p>', '<h3>Ann</h3><p>Oslo</p>'),
      ['card 1'],
    ],
    [
      'code',
      "click Delete in the 'a@x.org' row",
      rows(['Name', 'Email'], ['Ann', 'a@x.org'], ['Ann', 'b@x.org']),
      cards('<h3>Ann</h3><p>b@x.org</p>', '<h3>Ann</h3><p>a@x.org</p>'),
      ['card 1'],
    ],
    [
      'below-title',
      "click Delete in the 'INV-100' row",
      named('INV-100', 'INV-101'),
      named('<div>INV-102</div><div>INV-100</div>', 'INV-101'),
      [],
    ],
    ['around-title', DELETE_ANN, named('Ann', 'Bob'), named('<span class="flag">Flagged</span> Ann', 'Bob'), ['row 0']],
    [
      'distant-section',
      DELETE_ANN,
      cards('<h3>Ann</h3>', '<h3>Bob</h3>'),
      section('Ann', section('Photo', button('Delete'), 'h3')),
      [],
    ],
  ])('%s: %s', async (_, instruction, before, after, expected, options) => {
    const stage = await scene(before);
    await stage.page.act(instruction);
    const later = options ? { ...stage, ...(await stage.open(options)) } : stage;
    await later.show(after);
    stage.hits.length = 0;
    await expectHits(later, instruction, expected);
  });

  it('other-count: a second row with the key is a rival, whatever its counter', async () => {
    const stage = await scene(inbox(['Ann', 3], ['Bob', 5]), { answer: clicks('Inbox') });
    await stage.page.act("open the mail of 'Ann'");
    await stage.show(inbox(['Ann', 3], ['Ann', 5]));
    stage.hits.length = 0;
    await expectHits(stage, "open the mail of 'Ann'", []);
  });

  it("indirect: a section's button is not that of a section within it", async () => {
    const photo = section('Photo', button('Save', 'photo'), 'h3');
    const stage = await scene(section('Profile', button('Save') + photo), { answer: clicks('Save') });
    await stage.page.act('keep my changes');
    expect((await stage.page.act('keep my changes')).source).toBe('memory');
    await stage.show(section('Profile', photo));
    await refusal(stage.page.act('keep my changes', BRIEFLY));
    expect(stage.hits).toEqual(['Save', 'Save']);
  });

  it.each([
    ['contested-name', team(['Bob Lee', true], ['Bob Ray', false], ['Cy Fox', true]), []],
    ['whole-key', team(['Bob (guest)', true], ['Bob', true]), ['Bob']],
  ])('%s: a short name as a new value', async (_, after, expected) => {
    const stage = await scene(team(['Ann Lee', true], ['Cy Fox', true]));
    await stage.page.act(BY_NAME, name('Ann'));
    await stage.show(after);
    stage.hits.length = 0;
    await expectHits(stage, BY_NAME, expected, name('Bob'));
  });

  it('other-tag: a new value is not looked for in other text', async () => {
    const stage = await scene(text('li', 'Oslo'));
    await stage.page.act('click {{name}}', name('Oslo'));
    const later = { ...stage, ...(await stage.open({ rules: false })) };
    await later.show(text('div', 'Rome'));
    stage.hits.length = 0;
    await expectHits(later, 'click {{name}}', [], name('Rome'));
  });

  it('CONSENT_TEXT: a step that opens a consent dialog does not lend the next step to it', async () => {
    const stage = await scene(
      `<button onclick="d.showModal()">Play</button>${button('Accept')}<dialog id="d">We use cookies ${button('Accept', 'cookies')}</dialog>`,
    );
    await stage.page.act('click Accept');
    await stage.page.act('click Play');
    expect((await refusal(stage.page.act('click Accept', BRIEFLY))).code).toBe('covered');
    expect(stage.hits).toEqual(['Accept']);
  });

  it('CLOCK_CLASS: a countdown does not undo a choice by content', async () => {
    const shop = (left) => `<p class="timer">${left} seconds left</p>${button('Buy')}`;
    const { page, show } = await scene(shop(59), { answer: clicks('Buy') });
    await page.act('take the cheapest');
    await show(shop(58));
    expect((await page.act('take the cheapest')).source).toBe('memory');
  });
});

describe('a task', () => {
  const banner = (words, answer, when) =>
    `<div id="b" role="dialog" ${when ? 'hidden' : ''} style="position:fixed;bottom:0">${words} <button onclick="b.remove(); fetch('/seen', { method: 'POST' })">${answer}</button></div>`;
  const steps = `<button onclick="window.b?.removeAttribute('hidden')">Start</button>${button('Send')}`;

  it.each([
    ['INTERSTITIAL_TEXT and ACKNOWLEDGE_LABEL', 'We use cookies.', 'Accept', true],
    ['DISMISS_LABEL', 'Do you want to rate us?', 'Not now', true],
    ['OK_LABEL', 'The site is slow today.', 'OK', false],
  ])('%s: is replayed without the notice that its recording met', async (_, words, answer, prompted) => {
    const stage = await scene({ '/': steps + banner(words, answer, prompted), '/seen': 'ok' });
    const agent = playwright(async (tab) => {
      for (const label of prompted ? ['Start', answer] : [answer, 'Start'])
        await tab.getByRole('button', { name: label }).click();
      await Promise.all([tab.waitForResponse('**/hit'), tab.getByText('Send').click()]);
    });
    await record(stage, agent);
    stage.site.routes['/'] = steps;
    expect(await replay(stage, { timeoutMs: 3000 })).toEqual(['Send']);
  });
});

describe('observe with no model', () => {
  it.each([
    ['CONTROL_NOUNS', 'the links', 1],
    ['QUESTION_FILLER', 'what can I do here', 2],
  ])('%s: %s', async (_, intent, count) => {
    const { page } = await scene(link('Help') + button('Save'));
    expect(await page.observe(intent)).toHaveLength(count);
  });
});

describe('a recipe', () => {
  const Items = z.array(z.object({ name: z.string(), price: z.number() }));
  const items = (...pairs) => pairs.map(([name, price]) => ({ name, price }));
  const MONDAY = items(['Anvil', 12.5], ['Bellows', 24.25], ['Chisel', 48.75]);
  const TUESDAY = items(['Drift', 7.25], ['Forge', 19.99], ['Gauge', 31.45]);
  const table = (list, last = []) =>
    shell(grid(['Name', 'Price'], [...list.map(({ name, price }) => [name, `$${price}`]), ...last]));
  const card = ({ name, price }, more = '') =>
    `<div class="card ${more}"><h3>${name}</h3><p class="price">${price}</p></div>`;
  const deck = (list, dress = (item) => ({ ...item, price: `$${item.price.toFixed(2)}` }), last = '') =>
    shell(`<div>${list.map((item) => card(dress(item))).join('')}${last}</div>`);
  const inCents = (item) => ({
    ...item,
    price: `$${item.price.toFixed(2).replace(/\.(\d\d)/, '<span class="cents">$1</span>')}`,
  });
  const late = (mark) =>
    `${table([], [[`<div class="${mark}" style="width:90px;height:20px"></div>`, '']])}<script>requestAnimationFrame(function wait(now) { if (now < 900) return requestAnimationFrame(wait); document.body.innerHTML = ${JSON.stringify(table(TUESDAY))} })</script>`;
  const highlighted = (item) => ({
    name: `<span class="match">${item.name.slice(0, 2)}</span>${item.name.slice(2)}`,
    price: `$${item.price}`,
  });

  it.each([
    ['TOTAL_LABEL', table(MONDAY), table(TUESDAY, [['Total due', '$64.56']])],
    [
      'ADVERT_RECORD_CLASS',
      deck(MONDAY),
      deck(TUESDAY, undefined, card({ name: 'Offer', price: '$1.00' }, 'sponsored')),
    ],
    ['CENTS_CLASS', deck(MONDAY, inCents), deck(TUESDAY, inCents)],
    ['HIGHLIGHT_CLASS', deck(MONDAY), deck(TUESDAY, highlighted)],
    [
      'SCREEN_READER_CLASS',
      table(MONDAY),
      table(TUESDAY).replace('Price', 'Price <span class="sr-only">sorted ascending</span>'),
    ],
    [
      'PAGER_LABEL',
      table(MONDAY),
      `${table(TUESDAY).replace('<table', '<table aria-rowcount="90"')}<button>Next</button>`,
    ],
    ['LOADING_CLASS', table(MONDAY), late('spinner')],
    ['PULSING_CLASS', table(MONDAY), late('animate-pulse')],
  ])('%s: reads the next day for free', async (_, monday, tuesday) => {
    const { day } = await reader('the products', Items);
    await day(monday, MONDAY);
    expect(await day(tuesday, TUESDAY)).toBe('free');
  });

  it('FIELD_ATTRIBUTE: finds a value by its microdata when the fields change places', async () => {
    const people = (order, ...all) =>
      shell(
        `<ul>${all.map((each) => `<li>${order.map((key) => `<div itemprop="${key}">${each[key]}</div>`).join('')}</li>`).join('')}</ul>`,
      );
    const [monday, tuesday] = [
      ['Ann Bob', 'Cy Di', 'Ed Flo'],
      ['Gus Hal', 'Ivy Jo', 'Kim Lu'],
    ].map((day) => day.map((pair) => ({ author: pair.split(' ')[0], editor: pair.split(' ')[1] })));
    const { day } = await reader('the books', z.array(z.object({ author: z.string(), editor: z.string() })));
    await day(people(['author', 'editor'], ...monday), monday);
    await day(people(['editor', 'author'], ...tuesday), tuesday);
  });

  it('AVATAR_CLASS: finds a name by its picture when the fields change places', async () => {
    const posts = (order, all) =>
      shell(
        `<ul>${all.map((each) => `<li>${order.map((key) => `<div>${key === 'author' ? '<img class="avatar" width="9" height="9">' : ''}${each[key]}</div>`).join('')}</li>`).join('')}</ul>`,
      );
    const [monday, tuesday] = [
      ['Ann Oslo', 'Cy Rome', 'Ed Bern'],
      ['Gus Lima', 'Ivy Riga', 'Kim Baku'],
    ].map((day) => day.map((pair) => ({ author: pair.split(' ')[0], city: pair.split(' ')[1] })));
    const { day } = await reader('the posts', z.array(z.object({ author: z.string() })));
    const authors = (all) => all.map(({ author }) => ({ author }));
    await day(posts(['author', 'city'], monday), authors(monday));
    expect(await day(posts(['city', 'author'], tuesday), authors(tuesday))).toBe('free');
  });

  it('BLANK_TEXT: a dash in place of a list is an empty list', async () => {
    const tagged = (all) =>
      shell(
        grid(
          ['Name', 'Tags'],
          all.map(({ name, tags }) => [name, tags.join(', ') || '—']),
        ),
      );
    const monday = [
      { name: 'Anvil', tags: ['iron', 'heavy'] },
      { name: 'Awl', tags: ['small', 'sharp'] },
    ];
    const tuesday = [
      { name: 'Drift', tags: [] },
      { name: 'Forge', tags: ['hot', 'large'] },
    ];
    const { day } = await reader('the products', z.array(z.object({ name: z.string(), tags: z.array(z.string()) })));
    await day(tagged(monday), monday);
    expect(await day(tagged(tuesday), tuesday)).toBe('free');
  });

  it('QUALIFYING_WORDS: a price that is gone is not healed to the old price', async () => {
    const { day } = await reader('the products', z.array(z.object({ name: z.string(), price: z.number() })));
    await day(deck(MONDAY), MONDAY);
    expect(await day(deck(TUESDAY).replaceAll('"price"', '"old-price"'), TUESDAY)).toBe('asked');
  });

  const line = (mark, ...cells) =>
    `<div class="${mark}" style="display:flex">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`;
  const Person = z.object({ city: z.string(), team: z.string() });
  const OSLO = { city: 'Oslo', team: 'Red' };

  it.each([
    [
      'TABLE_HEAD_CLASS',
      'the people',
      z.array(Person),
      `<div>${line('head', 'City', 'Team')}${line('row', 'Oslo', 'Red')}${line('row', 'Rome', 'Blue')}</div>`,
      [OSLO, { city: 'Rome', team: 'Blue' }],
    ],
    [
      'LABEL_CLASS',
      'the person',
      Person,
      `<div>${[
        ['Phone', ''],
        ['City', 'Oslo'],
        ['Team', 'Red'],
      ]
        .map(([label, value]) => `<div class="label">${label}</div><div>${value}</div>`)
        .join('')}</div>`,
      OSLO,
    ],
    [
      'BADGE_LABEL_CLASS',
      'the person',
      Person,
      '<dl><dt>City<dd>Oslo<dt>Team<dd><span class="label label-danger">Red</span></dl>',
      OSLO,
    ],
    [
      'RECORD_NOUNS',
      'the members, including their city',
      z.array(Person),
      grid(['City', 'Team'], [['Oslo', 'Red']]),
      [OSLO],
    ],
    [
      'KEY_SYNONYMS',
      'the products',
      z.array(z.object({ name: z.string(), quantity: z.number() })),
      grid(
        ['Name', 'Qty'],
        [
          ['Anvil', 4],
          ['Awl', 7],
        ],
      ),
      [
        { name: 'Anvil', quantity: 4 },
        { name: 'Awl', quantity: 7 },
      ],
    ],
  ])('%s: the rules read %s with no model', async (_, intent, schema, html, data) => {
    const { page } = await scene(shell(html));
    expect(await page.extract(intent, schema, BRIEFLY)).toEqual(data);
  });

  it("URL_KEYS: the rules read a link's URL, and not its words", async () => {
    const { page, site } = await scene(
      shell(
        grid(
          ['Name', 'Link'],
          [
            ['Anvil', '<a href="/a">Open</a>'],
            ['Awl', '<a href="/b">Open</a>'],
          ],
        ),
      ),
    );
    const [first] = await page.extract(
      'the products',
      z.array(z.object({ name: z.string(), link: z.string() })),
      BRIEFLY,
    );
    expect(first.link).toBe(new URL('/a', site.url).href);
  });

  it('NEGATIVE_CLASS: a figure whose sign is only its class is not read as a gain', async () => {
    const quote = (mark, figure) => shell(`<dl><dt>Change</dt><dd><span class="${mark}">${figure}%</span></dd></dl>`);
    const { day } = await reader('the quote', z.object({ change: z.number() }));
    await day(quote('positive', 1.25), { change: 1.25 });
    await day(quote('negative', 2.75), { change: -2.75 });
  });

  it('RELATIVE_TO_TODAY: the model is told the date for an intent that depends on it', async () => {
    const { day, asked } = await reader('the products that are due tomorrow', Items, { selected: true });
    await day(table(MONDAY), MONDAY.slice(0, 1));
    expect(asked[0].prompt).toContain('Today is');
  });

  it('UNIT_PRICE_LABEL: a total is not read from a unit price that once equalled it', async () => {
    const lines = (...counts) =>
      shell(
        grid(
          ['Name', 'Each', 'Quantity'],
          MONDAY.map(({ name, price }, at) => [name, `$${price}`, counts[at]]),
        ),
      );
    const totals = (...counts) => MONDAY.map(({ name, price }, at) => ({ name, total: price * counts[at] }));
    const { day } = await reader('the products', z.array(z.object({ name: z.string(), total: z.number() })));
    await day(lines(1, 1, 1), totals(1, 1, 1));
    await day(lines(2, 1, 4), totals(2, 1, 4));
  });

  it('SCALE_STEM: a number is not read without the word that multiplies it', async () => {
    const { page } = await scene(
      shell(
        grid(
          ['Name', 'Eggs'],
          [
            ['Box', '2 dozen'],
            ['Tray', '3 dozen'],
          ],
        ),
      ),
    );
    await refusal(page.extract('the products', z.array(z.object({ name: z.string(), eggs: z.number() })), BRIEFLY));
  });
});
