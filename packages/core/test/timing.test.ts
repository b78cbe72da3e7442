import { setTimeout as delay } from 'node:timers/promises';
import { hostOf } from '@engram/core/host';
import { WAIT_POLICIES } from '@engram/protocol';
import { describe, expect, it } from 'vitest';
import { clicks, scene as quickScene, refusal, table, twice } from './scene.js';

const scene = (routes, options) => quickScene(routes, { waits: WAIT_POLICIES, ...options });

/** A wizard of three screens. `advance` is the script that brings the next one. */
const wizard = (advance) => `<div id="app"></div><script>
  let at = Number(new URLSearchParams(location.search).get('at') ?? 1);
  const draw = () => (app.innerHTML = '<p>Screen ' + at + '</p><button onclick="next()">Next</button>');
  const later = () => (at++, draw());
  const next = () => { hit(at); ${advance} };
  draw();</script>`;

describe('the next step does not run on the previous screen', () => {
  it.each([
    ['a full load', "location = '/?at=' + (at + 1)"],
    ['the history API', "fetch('/wait').then(() => { later(); history.pushState(0, '', '/?at=' + at) })"],
    ['the same address', "fetch('/wait').then(later)"],
    ['a timer', 'setTimeout(later, DELAY)'],
    ['a request beside one that never ends', "fetch('/never'); fetch('/wait').then(later)"],
  ])('when it arrives late by %s', async (_, advance) => {
    let ms = 0;
    const routes = {
      '/': async ({ url }) => (await delay(url.search ? ms : 0, true)) && wizard(advance.replace('DELAY', ms)),
      '/wait': () => delay(ms, 'Ready'),
      '/never': () => {},
    };
    const { page, site, hits, asked } = await scene(routes, { answer: clicks('"Next"') });
    for (ms of [0, 1500]) {
      await page.goto(site.url);
      for (let screen = 0; screen < 3; screen++) await page.act('carry on');
      expect(hits.splice(0)).toEqual(['1', '2', '3']);
    }
    expect(asked).toHaveLength(1);
  });
});

it('the next call sees what the page made of an answer whose body came late', async () => {
  const slowly = async ({ response }) => {
    response.writeHead(200).write('Sa');
    response.end(await delay(300, 'ved'));
  };
  const html = `<button onclick="fetch('/save').then((reply) => reply.text()).then((text) => (document.title = text))">Save</button>`;
  const { page, site } = await scene({ '/': html, '/save': slowly });
  for (const source of ['rules', 'memory']) {
    await page.goto(site.url);
    expect([(await page.act('click Save')).source, await page.title()]).toEqual([source, 'Saved']);
  }
});

it.each([
  ['with its length', { 'content-length': 2 }],
  ['in a chunk', {}],
])('does not wait for the page to read an answer that may not be stored, sent %s', async (_, headers) => {
  const unstored = ({ response }) => response.writeHead(200, { 'cache-control': 'no-store', ...headers }).end('{}');
  const html = `<button onclick="fetch('/save', { method: 'POST', body: 'saved' })">Save</button>`;
  const { page, hits } = await scene({ '/': html, '/save': unstored });
  await page.act('click Save');
  expect([hits, hostOf(page).driver.network.has('request')]).toEqual([['saved'], false]);
});

describe('a late hydration', () => {
  const FORM =
    '<form onsubmit="return false"><label>Name <input name="name"></label><label><input type="checkbox" name="ok"> Agree</label><button>Send</button></form>';
  const HYDRATE = `const form = document.forms[0]; form.reset(); form.addEventListener('submit', () => hit(new URLSearchParams(new FormData(form))))`;
  const bare = FORM.replace(' onsubmit="return false"', ' method="dialog"');

  it.each([
    ['a timer', (ms) => `${bare}<script>setTimeout(() => { ${HYDRATE} }, ${ms})</script>`],
    ['a script that is added later', (ms) => `${bare}<script>onload = () => import('/app.js?ms=${ms}')</script>`],
    [
      'a timer, on a page that has other listeners',
      (ms) => `${bare}<a href="#" onclick="1">Help</a><script>setTimeout(() => { ${HYDRATE} }, ${ms})</script>`,
    ],
  ])('by %s gets one submission with the right values', async (_, render) => {
    const script = async ({ url, response }) => {
      await delay(Number(url.searchParams.get('ms')));
      response.writeHead(200, { 'content-type': 'text/javascript' }).end(HYDRATE);
    };
    const { page, show, hits } = await scene({ '/app.js': script });
    for (const ms of [0, 1000]) {
      await show(render(ms));
      for (const instruction of ["type 'Ada' in Name", 'check Agree', 'click Send']) await page.act(instruction);
      expect(hits.splice(0)).toEqual(['name=Ada&ok=on']);
    }
  });

  it('is not imagined when a form rightly empties itself', async () => {
    const html = `<form onsubmit="hit(this.item.value).then(() => this.reset()); return false"><input name="item" aria-label="Item"><button>Add</button></form>`;
    const { page, hits } = await scene(html);
    for (const instruction of ["type 'milk' in Item", 'press Enter', 'click Add']) await page.act(instruction);
    expect(hits).toEqual(['milk', '']);
  });
});

describe('a slow page', () => {
  it.each([
    ['a timer', (ms) => `setTimeout(add, ${ms})`],
    ['an interval', (ms) => `const id = setInterval(() => (clearInterval(id), add()), ${ms})`],
    ['a request', (ms) => `fetch('/wait?ms=${ms}').then(add)`],
  ])('that is waiting on %s is not mistaken for a changed page', async (_, later) => {
    const html = (ms) => `<button onclick="hit('settings')">Export settings</button><script>
      const add = () => document.body.insertAdjacentHTML('beforeend', '<button onclick="hit(1)">Export report</button>'); ${later(ms)}</script>`;
    const routes = { '/': html(0), '/wait': ({ url }) => delay(Number(url.searchParams.get('ms')), 'Ready') };
    const { page, show, hits, asked, entries } = await scene(routes, { answer: clicks('Export report') });
    await page.act('get the report out');
    await show(html(2000));
    expect((await page.act('get the report out')).source).toBe('memory');
    expect([hits, asked.length]).toEqual([['1', '1'], 1]);
    expect(await entries()).toMatchObject([{ revision: 1 }]);
  });

  it('that never rests is still healed', async () => {
    const feed =
      '<ul id="feed"></ul><script>setInterval(() => (feed.innerHTML = "<li>" + Math.random()), 30); const tick = () => setTimeout(tick, 200); tick()</script>';
    const { page, show } = await scene(`<button>Save</button>${feed}`);
    await page.act('click Save');
    await show(`<button>SAVE</button>${feed}`);
    expect((await page.act('click Save')).source).toBe('healed');
  });
});

describe('exists', () => {
  const pager = (last) =>
    `<p id="at">1</p><button id="next" onclick="hit(at.textContent).then(() => { if (++at.textContent === 3) ${last} })">Next</button>`;

  it.each([
    ['removed', 'next.remove()', {}],
    ['disabled', 'next.disabled = true', { enabled: true }],
  ])('ends a loop when Next is %s, with no model and no timeout, in frozen mode too', async (_, last, options) => {
    const { page, open, hits, asked } = await scene(pager(last), { answer: () => ({ steps: [] }) });
    const loop = async (tab) => {
      while (await tab.exists('the Next button', { ...options, timeoutMs: 600_000 }))
        await tab.act('click the Next button');
    };
    await loop(page);
    await loop((await open({ mode: 'frozen' })).page);
    expect([hits, asked]).toEqual([['1', '2', '1', '2'], []]);
  });

  it('follows variables, counts several as some, and knows in frozen mode what was absent', async () => {
    const { page, open } = await scene(table(['Ann', 'Bob']));
    const answers = async (tab) => [
      await tab.exists("Delete in the '{{who}}' row", { variables: { who: 'Bob' } }),
      await tab.exists("Delete in the '{{who}}' row", { variables: { who: 'Bobby' } }),
      await tab.exists('a Delete button'),
      await tab.exists('the Accept cookies button'),
    ];
    expect(await answers(page)).toEqual([true, false, true, false]);
    expect(await answers((await open({ mode: 'frozen' })).page)).toEqual([true, false, true, false]);
  });

  it('asks the model once about a description, and not again when the element is gone', async () => {
    const { page, show, asked } = await scene('<button>Onward</button>', { answer: clicks('Onward') });
    expect(await page.exists('a way to go further')).toBe(true);
    await show('<button>Back</button>');
    expect([await page.exists('a way to go further'), asked.length]).toEqual([false, 1]);
  });
});

const LATE_FORM = {
  '/': `<form method="post" action="/save"><label>Name <input id="who" name="name"></label><label>City <input id="city" name="city"></label>
    <label><input id="track" type="checkbox" name="track"> Tracking</label><button>Save</button></form>
    <script>fetch('/record').then((reply) => reply.text()).then(() => { who.value = 'Old'; city.value = 'Oslo'; track.checked = true; })</script>`,
  '/record': () => new Promise((resolve) => setTimeout(resolve, 400, '')),
};

it.each([
  ["type 'New' in Name then click Save", 'name=New&city=Oslo&track=on'],
  ['uncheck Tracking then click Save', 'name=Old&city=Oslo'],
])('waits for the data that a form is still fetching: %s', async (instruction, sent) => {
  expect(await twice(await scene(LATE_FORM), [instruction])).toEqual([sent]);
});

it('lets a debounce take in what was typed before the click that sends it', async () => {
  const at =
    await scene(`<label>Quantity <input oninput="clearTimeout(window.timer); window.timer = setTimeout(() => { window.count = this.value; }, 300)"></label>
    <label>Note <input></label><button onclick="hit(window.count)">Order</button>`);
  expect(await twice(at, ["type '5' in Quantity", "type 'x' in Note", 'click Order'])).toEqual(['5']);
});

const DEBOUNCED = `oninput="clearTimeout(window.timer); window.timer = setTimeout(() => (window.count = this.value, hit('timer')), 900)"`;

it('sees a debounce in a document that a script wrote', async () => {
  const html = `<label>Quantity <input ${DEBOUNCED}></label><button onclick="hit(window.count)">Order</button>`;
  const { page, hits } = await scene('<p>Loading</p>');
  await page.evaluate((html) => {
    document.open();
    document.write(html);
    document.close();
  }, html);
  await page.act("type '5' in Quantity then click Order");
  expect(hits).toEqual(['timer', '5']);
});

it('does not wait out a debounce that leaving the field ends', async () => {
  const at =
    await scene(`<label>Quantity <input ${DEBOUNCED} onblur="clearTimeout(window.timer); window.count = this.value"></label>
    <button onclick="hit(window.count)">Order</button>`);
  expect(await twice(at, ["type '5' in Quantity then click Order"])).toEqual(['5']);
});

it.each([
  ['floats', 'position: absolute'],
  ['is in the flow', ''],
])('keeps a suggestion that %s, and hides when its field is left', async (_, style) => {
  const at = await scene(`<label>City <input onfocus="offers.hidden = false" onblur="offers.hidden = true"
    oninput="setTimeout(() => (window.typed = this.value), 400)"></label>
    <div id="offers" hidden style="${style}"><button onmousedown="event.preventDefault()" onclick="hit(window.typed)">Use my location</button></div>`);
  expect(await twice(at, ["type 'Os' in City", 'click Use my location'])).toEqual(['Os']);
});

it('does not send a number that the page replaced when its field was left', async () => {
  const { page, hits, site } =
    await scene(`<form method="post" action="/order"><label>Quantity <input name="count" onchange="this.value = Math.min(this.value, 10).toFixed(1)"></label>
    <label>Note <input></label><button>Order</button></form>`);
  for (const more of ['', " then type 'x' in Note"]) {
    await page.goto(site.url);
    expect((await refusal(page.act(`type '50' in Quantity${more} then click Order`))).code).toBe('no_effect');
  }
  await page.act("type '5' in Quantity then click Order");
  expect(hits).toEqual(['count=5.0']);
});
