import { describe, expect, it } from 'vitest';
import { BRIEFLY, clicks, refusal, scene, table } from './scene.js';

const HIT = `onclick="hit('it'); return false"`;
const TYPED = `oninput="hit('it')"`;
const cards = (names) =>
  names
    .map(
      (name) =>
        `<div class="person"><b>${name}</b><i>Member</i><button onclick="hit('Delete ${name}')">Delete</button></div>`,
    )
    .join('');

describe('one clear match in a weaker form', () => {
  it.each([
    [
      'case and punctuation',
      'click Sign in',
      `<button ${HIT}>Sign in</button>`,
      `<button ${HIT}>SIGN-IN →</button>`,
      /case or punctuation/,
    ],
    [
      'a counter in brackets',
      'click Inbox (3)',
      `<a href="#" ${HIT}>Inbox (3)</a>`,
      `<a href="#" ${HIT}>Inbox (12)</a>`,
      /counter/,
    ],
    [
      'a new badge',
      'click Inbox',
      `<a href="#" ${HIT}>Inbox</a>`,
      `<a href="#" ${HIT}>Inbox <span class="badge">4</span></a>`,
      /counter/,
    ],
    [
      'text taken in',
      'click Export',
      `<p><button ${HIT}>Export</button> as CSV</p>`,
      `<p><button ${HIT}>Export as CSV</button></p>`,
      /took in the text/,
    ],
    [
      'a button that became a link',
      'click Save',
      `<button ${HIT}>Save</button>`,
      `<a href="/save" ${HIT}>Save</a>`,
      /button became a link/,
    ],
    [
      'a field under a new label',
      "type 'a' in Email",
      `<label>Email <input name="email" ${TYPED}></label>`,
      `<label>Work address <input name="email" ${TYPED}></label>`,
      /kept its name and type/,
    ],
    [
      'a label that became a placeholder',
      "type 'a' in Email",
      `<label>Email <input ${TYPED}></label>`,
      `<label>Your login <input placeholder="Email" ${TYPED}></label>`,
      /labelled/,
    ],
    [
      'a link under a new label',
      'click Pricing',
      `<a href="/plans" ${HIT}>Pricing</a>`,
      `<a href="/plans" ${HIT}>Plans</a>`,
      /kept its address/,
    ],
    [
      'another icon set',
      'click the close button',
      `<button ${HIT}><i class="fa fa-times"></i></button>`,
      `<button ${HIT} aria-label="Close"><i class="bi bi-x-lg"></i></button>`,
      /labelled|case/,
    ],
  ])('heals %s, and stores a revision with the reason', async (_, instruction, before, after, reason) => {
    const { page, show, hits, entries } = await scene(before);
    await page.act(instruction);
    await show(after);
    expect(await page.act(instruction)).toMatchObject({ source: 'healed', miss: expect.stringMatching(reason) });
    // Both forms are now known, so neither rewrites the entry.
    for (const html of [after, before, after]) {
      await show(html);
      expect((await page.act(instruction)).source).toBe('memory');
    }
    expect(hits).toEqual(Array(5).fill('it'));
    expect(await entries()).toMatchObject([{ revision: 2, reason: expect.stringMatching(reason) }]);
  });

  it('heals a table that became cards, for every row', async () => {
    const { page, show, hits } = await scene(table(['Ann', 'Bob', 'Cy']));
    const remove = async (name) => (await page.act(`click Delete in the '${name}' row`)).source;
    await remove('Bob');
    await show(cards(['Cy', 'Bob', 'Ann']));
    expect([await remove('Bob'), await remove('Ann')]).toEqual(['healed', 'memory']);
    expect(hits).toEqual(['Delete Bob', 'Delete Bob', 'Delete Ann']);
  });

  it('keeps one healed variant however often a counter changes', async () => {
    const inbox = (count) => `<a href="#" ${HIT}>Inbox (${count})</a>`;
    const { page, show, entries } = await scene(inbox(1), { answer: clicks('Inbox') });
    for (const count of [1, 2, 3, 4]) {
      await show(inbox(count));
      await page.act('see my mail');
    }
    expect((await entries())[0].value.variants.length).toBeLessThanOrEqual(2);
  });
});

describe('a number in brackets', () => {
  const link = (text, href = '#') => `<p><a href="${href}" onclick="hit(this.text); return false">${text}</a></p>`;
  const section = (title) => `<section><h2>${title}</h2>${link('Open')}</section>`;

  it.each([
    ['is a year', 'Dune (1984)', link('Dune (1984)'), link('Dune (2021)')],
    ['is a year under one address', 'Return (2023)', link('Return (2023)', '/r'), link('Return (2024)', '/r')],
    ['comes with another address', 'Scan (1)', link('Scan (1)', '/a'), link('Scan (2)', '/b')],
    ['was quoted', "'Invoice (1)'", link('Invoice (1)'), link('Invoice (2)')],
    ['tells siblings apart', 'Copy (1)', link('Copy (1)'), link('Copy (2)') + link('Copy (3)')],
    ['is a year in a heading', 'Open in the Tax (2023) section', section('Tax (2023)'), section('Tax (2024)')],
    ['was quoted in a heading', "Open in the 'Draft (1)' section", section('Draft (1)'), section('Draft (2)')],
  ])('is no counter if it %s', async (_, element, before, after) => {
    const { page, show, hits } = await scene(before);
    await page.act(`click ${element}`);
    await show(after);
    expect((await refusal(page.act(`click ${element}`, BRIEFLY))).code).toMatch(/not_found|owner_missing/);
    expect([await page.exists(element), hits.length]).toEqual([false, 1]);
  });

  it('is a counter on a link that kept its address, even when it was quoted', async () => {
    const { page, show, hits } = await scene(link('Inbox (3)', '/inbox'));
    await page.act("click 'Inbox (3)'");
    await show(link('Inbox (4)', '/inbox'));
    expect((await page.act("click 'Inbox (3)'")).source).toBe('healed');
    expect(hits).toEqual(['Inbox (3)', 'Inbox (4)']);
  });
});

describe('other words', () => {
  const CHANGES = [
    ['Follow', 'Unfollow'],
    ['Pay $10', 'Pay $1,000'],
    ['Pay $10.00', 'Pay $1,000'],
    ['Pay', 'Pay $1,000'],
    ['Give $10', 'Give €10'],
    ['Delete', 'Delete all'],
    ['Zoom +', 'Zoom -'],
    ['Delete selected (1)', 'Delete selected (250)'],
  ];
  const control = (text) =>
    `<button id="main" data-testid="main" class="main" onclick="hit(this.textContent)">${text}</button>`;

  it('are refused, even under the same id and test id', async () => {
    const { page, show, hits } = await scene('');
    for (const [before, after] of CHANGES) {
      await show(control(before));
      await page.act(`click ${before}`);
      await show(control(after));
      expect([after, (await refusal(page.act(`click ${before}`, { timeoutMs: 600 }))).code]).toEqual([
        after,
        'not_found',
      ]);
    }
    expect(hits).toEqual(CHANGES.map(([before]) => before));
  });

  it('on a link are refused when they say the opposite, whatever its address', async () => {
    const link = (text) => `<a href="/list/2" onclick="hit(this.text); return false">${text}</a>`;
    const { page, show, hits } = await scene(link('Next'));
    await page.act('click Next');
    await show(link('Previous'));
    await refusal(page.act('click Next', BRIEFLY));
    expect(hits).toEqual(['Next']);
  });

  const field = (label, name = 'n') => `<label>${label} <input name="${name}" oninput="hit('${label}')"></label>`;

  it('on a field are refused when they swap a qualifier or a unit, whatever its name', async () => {
    const changes = [
      ['Minimum price', 'Maximum price'],
      ['Weight in kg', 'Weight in lb'],
      ['Allowed IPs', 'Blocked IPs'],
      ['Timeout (seconds)', 'Timeout (minutes)'],
      ['Frist (Tage)', 'Dauer (Wochen)'],
      ['Discount (%)', 'Discount ($)'],
      ['Monthly budget', 'Daily budget'],
      ['Hourly rate', 'Annual salary'],
      ['Email to invite', 'Email to ban'],
      ['Recipient email', 'Your email'],
      ['Gewicht brutto', 'Gewicht netto'],
      ['Bruttopreis', 'Nettopreis'],
      ['最低価格', '最高価格'],
    ];
    const { page, show, hits } = await scene('');
    for (const [before, after] of changes) {
      await show(field(before));
      await page.act(`type '5' in the ${before} field`);
      await show(field(after));
      const { code } = await refusal(page.act(`type '5' in the ${before} field`, { timeoutMs: 600 }));
      expect([after, code]).toEqual([after, 'not_found']);
    }
    expect(hits).toEqual(changes.map(([before]) => before));
  });

  it('on a field that kept its name are healed when they only reword it', async () => {
    const changes = [
      ['Email', 'E-mail address'],
      ['Username', 'Login', 'username'],
      ['Name', 'Full name'],
      ['Search', 'Find', 'search'],
      ['Your phone', 'Phone number'],
      ['Town (optional)', 'City (required)', 'town'],
      ['Delay (sec)', 'Wait (sec)', 'retryDelay'],
    ];
    const { page, show, hits } = await scene('');
    for (const [before, after, name] of changes) {
      await show(field(before, name));
      await page.act(`type '5' in the ${before} field`);
      await show(field(after, name));
      expect([after, (await page.act(`type '5' in the ${before} field`)).source]).toEqual([after, 'healed']);
    }
    expect(hits).toEqual(changes.flatMap((change) => change.slice(0, 2)));
  });

  it('on a field must keep a word, or its name must say the old ones, even if the model vouches for it', async () => {
    const { page, show, hits } = await scene(field('Rent', 'sum'), {
      answer: clicks('textbox', '', { action: 'fill', value: '5' }),
    });
    const enter = () => page.act("type '5' in the Rent field");
    const task = () => page.task('let', {});
    await page.task('let', enter);
    await show(field('Deposit', 'sum'));
    expect([(await refusal(enter())).code, (await refusal(task())).code]).toEqual(['not_found', 'diverged']);
    for (const [run, source] of [
      [task, 'healed'],
      [enter, 'model'],
    ]) {
      await show(field('Miete', 'rent'));
      expect((await run()).source).toBe(source);
    }
    expect(hits).toEqual(['Rent', 'Miete', 'Miete']);
  });

  it('on a field may not swap a qualifier or a unit, even if the model vouches for it', async () => {
    const { page, show, hits } = await scene('', { answer: clicks('textbox', '', { action: 'fill', value: '5' }) });
    for (const [before, after, name] of [
      ['Annual salary', 'Annual bonus', 'amount'],
      ['Discount (%)', 'Discount ($)', 'discount'],
    ]) {
      await show(field(before, name));
      await page.act(`type '5' in the ${before} field`);
      await show(field(after, name));
      expect((await refusal(page.act(`type '5' in the ${before} field`))).code).toBe('not_found');
    }
    expect(hits).toEqual(['Annual salary', 'Discount (%)']);
  });

  it('go to the model, which heals within the same owner', async () => {
    const answer = (request) => clicks(request.index ? '"Remove"' : '"Delete"', '"Bob"')(request);
    const { page, show, hits, asked, entries } = await scene(table(['Ann', 'Bob']), { answer });
    await page.act("get rid of 'Bob'");
    await show(table(['Bob', 'Ann'], 'Remove'));
    expect((await page.act("get rid of 'Bob'")).source).toBe('model');
    expect((await page.act("get rid of 'Ann'")).source).toBe('memory');
    expect([hits, asked.length]).toEqual([['Delete Bob', 'Remove Bob', 'Remove Ann'], 2]);
    expect(await entries()).toMatchObject([{ revision: 2, reason: expect.stringContaining('healed') }]);
  });

  it('in a later step are healed without doing the earlier steps again', async () => {
    const form = (last) =>
      `<button onclick="hit('draft')">Draft</button><button onclick="hit('last')">${last}</button>`;
    const answer = (request) => ({
      steps: ['"Draft"', request.index ? '"Release"' : '"Publish"'].flatMap((text) => clicks(text)(request).steps),
    });
    const { page, show, hits } = await scene(form('Publish'), { answer });
    for (const [last, source] of [
      ['Publish', 'model'],
      ['Release', 'model'],
      ['Release', 'memory'],
    ]) {
      await show(form(last));
      expect((await page.act('ship it')).source).toBe(source);
    }
    expect(hits).toEqual(['draft', 'last', 'draft', 'last', 'draft', 'last']);
  });
});

describe('a site’s menus', () => {
  it('do not stand in for a control of the same name in its content', async () => {
    const site = (tab) =>
      `<aside><a href="/settings" onclick="hit('menu'); return false">Settings</a></aside><main>${tab}</main>`;
    const { page, show, hits } = await scene(site(`<a href="#settings" ${HIT}>Settings</a>`), {
      answer: clicks('"Settings"', 'main'),
    });
    await page.act('open the settings tab');
    await show(site(`<button role="tab" ${HIT}>Settings</button>`));
    expect((await page.act('open the settings tab')).source).toBe('healed');
    expect(hits).toEqual(['it', 'it']);
  });
});

describe('heal: false', () => {
  it('turns off both kinds', async () => {
    const { page, show, hits, asked } = await scene(`<button ${HIT}>Save</button>`, {
      answer: clicks('Save'),
      heal: false,
    });
    await page.act('click Save');
    await show(`<a href="#" ${HIT}>SAVE</a>`);
    expect((await refusal(page.act('click Save', BRIEFLY))).message).toContain('Healing is turned off');
    expect([hits, asked]).toEqual([['it'], []]);
  });
});

describe('variants', () => {
  const dialog = (title) =>
    `<div role="dialog" aria-modal="true"><h2>${title}</h2><button onclick="hit('${title}')">Save</button></div>`;

  it('are learned for each dialog under one key', async () => {
    const { page, show, hits, entries, open } = await scene(dialog('Profile'));
    await page.act('click Save');
    await show(dialog('Billing'));
    expect((await refusal((await open({ mode: 'frozen' })).page.act('click Save', BRIEFLY))).code).toBe(
      'not_remembered',
    );
    expect((await page.act('click Save')).source).toBe('rules');
    for (const title of ['Profile', 'Billing']) {
      await show(dialog(title));
      expect((await page.act('click Save')).source).toBe('memory');
    }
    expect(hits).toEqual(['Profile', 'Billing', 'Profile', 'Billing']);
    expect((await entries()).map(({ value }) => value.variants.length)).toEqual([2]);
  });

  it('tell a button from its namesake in the dialog that it opens', async () => {
    const html = `<button onclick="d.showModal()">Delete</button><dialog id="d"><h2>Sure?</h2><button onclick="hit('confirmed'); d.close()">Delete</button></dialog>`;
    const { page, show, hits } = await scene(html);
    const sources = [];
    for (let run = 0; run < 2; run++) {
      await show(html);
      sources.push((await page.act('click Delete')).source, (await page.act('click Delete')).source);
    }
    expect([sources, hits]).toEqual([
      ['rules', 'rules', 'memory', 'memory'],
      ['confirmed', 'confirmed'],
    ]);
  });
});

describe('an element with no accessible name', () => {
  it.each([
    [
      'an icon font',
      "click the trash button in the 'Bob' row",
      (name) =>
        `<button><i class="fa fa-pencil"></i></button><button onclick="hit('${name}')"><i class="fa fa-trash"></i></button>`,
    ],
    [
      'an icon by its meaning',
      "click the delete icon in the 'Bob' row",
      (name) =>
        `<button><svg width="9" height="9"><use href="#pen"/></svg></button><button onclick="hit('${name}')"><svg width="9" height="9"><use href="#icon-trash"/></svg></button>`,
    ],
    ['a clickable div', "click Remove in the 'Bob' row", (name) => `<div class="act" data-who="${name}">Remove</div>`],
    [
      'a bare checkbox',
      "check the checkbox in the 'Bob' row",
      (name) => `<input type="checkbox" onchange="hit('${name}')">`,
    ],
    [
      'a control shown on hover',
      "click Remove in the 'Bob' row",
      (name) => `<button class="tool" onclick="hit('${name}')">Remove</button>`,
    ],
  ])('is named and found again: %s', async (_, instruction, control) => {
    const list = (
      names,
    ) => `<style>li:not(:hover) .tool { display: none }</style><ul>${names.map((name) => `<li><span>${name}</span> ${control(name)}</li>`).join('')}</ul>
      <script>for (const act of document.querySelectorAll('.act')) act.addEventListener('click', () => hit(act.dataset.who))</script>`;
    const { page, show, hits } = await scene(list(['Ann', 'Bob', 'Cy']));
    await page.act(instruction);
    await show(list(['Bob', 'Cy', 'Ann']));
    expect((await page.act(instruction)).source).toBe('memory');
    expect(hits).toEqual(['Bob', 'Bob']);
  });

  it.each([
    ['text before it', (name, input) => `${name}: ${input}<br>`],
    ['an untied label', (name, input) => `<div><label>${name}</label><div>${input}</div></div>`],
    ['the cell before it', (name, input) => `<table><tr><td>${name}</td><td>${input}</td></tr></table>`],
  ])('is a field named by %s', async (_, render) => {
    const form = (names) => names.map((name) => render(name, `<input oninput="hit('${name}')">`)).join('');
    const { page, show, hits } = await scene(form(['Street', 'Town', 'Zip']));
    await page.act("type 'a' in Town");
    await show(form(['Town', 'Zip', 'Street']));
    expect((await page.act("type 'a' in Town")).source).toBe('memory');
    expect(hits).toEqual(['Town', 'Town']);
  });

  it('is a drawing that the model picks, and that is known by its shape', async () => {
    const icon = (id, path) =>
      `<button onclick="hit('${id}')"><svg width="20" height="20"><path d="${path}"/></svg></button>`;
    const [play, stop] = [icon('play', 'M0 0L9 5L0 9z'), icon('stop', 'M0 0h9v9H0z')];
    const { page, show, hits } = await scene(play + stop, { answer: clicks('button') });
    await page.act('start the music');
    await show(stop + play);
    expect((await page.act('start the music')).source).toBe('memory');
    expect(hits).toEqual(['play', 'play']);
  });
});
