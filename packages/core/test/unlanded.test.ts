// Gestures that the page did not get whole. These run on both drivers.
import { Call } from '@engram/base';
import { hostOf } from '@engram/core/host';
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

const pay = (press, click = `onclick="hit('paid')"`) =>
  `<p id="note"></p><button ${press} ${click}><b>Pay</b></button>`;
const DELEGATED = `<script>document.addEventListener('click', (e) => e.target.closest('button') && hit('paid'))</script>`;
const VEIL = `document.body.insertAdjacentHTML('beforeend', '<div style=position:fixed;inset:0></div>')`;

it('refuses a click that only its press reached', async () => {
  const { page, hits, show } = await scene({});
  for (const html of [
    pay('onpointerdown="this.remove()"'),
    pay('onmousedown="this.hidden = true"'),
    pay(`onmousedown="${VEIL}"`),
    pay(`onmousedown="note.textContent = 'Offer expired'; this.remove()"`),
    pay('onpointerdown="this.remove()"', '') + DELEGATED,
    `<form method="post"><input name="a" type="hidden">${pay(`onpointerdown="this.remove()"`, '')}</form>`,
    // The list closes as its field is left, and the field tidies itself.
    `<input id="field" value="p" onblur="offers.remove(); value = 'P'"><div id="offers">${pay('')}</div><script>field.focus()</script>`,
  ]) {
    await show(html);
    expect([html, (await refusal(page.act('click Pay').then(() => html))).code]).toEqual([html, 'no_effect']);
  }
  expect(hits).toEqual([]);
});

it('takes a press that was the action', async () => {
  const { page, hits, show } = await scene({});
  const option = (press, more = '') => `<input id="city"><p id="chips"></p>
    <ul role="listbox" id="list"><li role="option" ${more} onmousedown="${press}">Oslo</li></ul>
    <button onclick="hit(city.value + chips.textContent + (window.chosen ?? ''))">Save</button>
    <script>const delegate = () => document.addEventListener('click', () => {})</script>`;
  for (const html of [
    option(`city.value = 'Oslo'; list.remove()`, 'onclick="void 0"'),
    option(`chips.innerHTML = '<b>Oslo</b>'; list.hidden = true`, 'onclick="void 0"'),
    option(`chosen = 'Oslo'; list.remove()`),
    option(`delegate(); fetch('/city'); chosen = 'Oslo'; list.remove()`),
  ]) {
    await show(html);
    await page.act('click Oslo, then click Save');
    expect([html, hits.splice(0)]).toEqual([html, ['Oslo']]);
  }
  await show(`<button aria-expanded="false" onclick="void 0"
    onpointerdown="ariaExpanded = true; ${VEIL}; hit('opened')">Options</button>`);
  await page.act('click Options');
  expect(hits).toEqual(['opened']);
});

it('tells a document that went before the gesture from one that the gesture took away', async () => {
  const { page, site, hits, show } = await scene({});
  const LEAVE = 'frameElement ? frameElement.remove() : close()';
  const opened = {
    frame: async () => show('<iframe src="/inner"></iframe>').then(() => page),
    popup: async () => {
      await show(`<button onclick="window.open('/inner')">Open</button>`);
      return (await page.act('click Open')).pages[0];
    },
  };
  const outer = (what) => `(opener ?? parent).eval('hit(${what})')`;
  for (const [html, instruction] of [
    [`<button onclick="${outer(1)}; ${LEAVE}">Pay</button>`, 'click Pay'],
    [
      `<label>Plan <select onchange="${outer(1)}; ${LEAVE}"><option>Free<option>Pro</select></label>`,
      "select 'Pro' in Plan",
    ],
    [`<label>Note <input onkeydown="${outer(1)}; ${LEAVE}"></label>`, 'press Enter in Note'],
  ])
    for (const open of instruction.startsWith('select') ? [opened.frame] : Object.values(opened)) {
      site.routes['/inner'] = html;
      await (await open()).act(instruction);
      await expect.poll(() => hits).toEqual(['1']);
      hits.length = 0;
    }
  site.routes['/inner'] = `<button onpointerdown="${LEAVE}" onclick="${outer(1)}">Pay</button>`;
  expect((await refusal((await opened.frame()).act('click Pay'))).code).toBe('no_effect');

  // The page stands still in a request, and is closed meanwhile.
  site.routes['/inner'] = `<button onclick="${outer(1)}"
    onpointerover="const request = new XMLHttpRequest(); request.open('GET', '/hold', false); request.send()">Pay</button>`;
  const popup = await opened.popup();
  site.routes['/hold'] = () => void Call.run('close', {}, (call) => hostOf(popup).driver.close(call));
  expect((await refusal(popup.act('click Pay'))).code).toBe('page_closed');
  expect(hits).toEqual([]);
});
