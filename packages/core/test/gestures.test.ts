import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene, table, twice } from './scene.js';

const BUY = `<button id="buy" onclick="hit('buy')">Buy</button>`;
const BANNER = `<div id="consent" style="position:fixed;inset:0;background:#fff">We use cookies <button style="position:absolute;inset:0;width:100%" onclick="hit('accepted')">Accept</button></div>`;

describe('something over the element', () => {
  it('is named, and never clicked', async () => {
    const { page, show, hits } = await scene(BUY);
    await page.act('click Buy');
    await show(BUY + BANNER);
    const error = await refusal(page.act('click Buy', BRIEFLY));
    expect(error).toMatchObject({
      code: 'covered',
      wrote: 'no',
      message: expect.stringMatching(/consent.*We use cookies/),
    });
    expect(hits).toEqual(['buy']);
  });

  it('is not accepted by accident when its button has the same name', async () => {
    const page1 = `<label>Name <input></label><button onclick="hit('order')">Accept</button>`;
    const { page, show, hits } = await scene(page1);
    await page.act('click Accept');
    await show(`${page1}<dialog id="d">We use cookies <button onclick="hit('cookies')">Accept</button></dialog>`);
    await page.evaluate('d.showModal()');
    expect((await refusal(page.act('click Accept', BRIEFLY))).code).toBe('covered');
    expect((await refusal(page.act("type 'x' in Name", BRIEFLY))).code).toBe('covered');
    expect(hits).toEqual(['order']);
  });

  it('is waited out, or scrolled from under', async () => {
    const html = `<header style="position:fixed;top:0;height:55vh;width:100%;background:#eee">Shop</header><div style="height:2000px"></div>${BUY}<div style="height:2000px"></div>
      <div id="spinner" style="position:fixed;inset:0"></div><script>setTimeout(() => spinner.remove(), 400)</script>`;
    expect(await twice(await scene(html), ['click Buy'])).toEqual(['buy']);
  });

  it('is no obstacle when it is the checkbox’s own label', async () => {
    const html = `<div style="position:relative"><input id="a" type="checkbox" onchange="hit('a')"><label for="a" style="position:absolute;inset:0;background:#eee">Gift wrap</label></div>
      <input id="b" type="checkbox" hidden onchange="hit('b')"><label for="b">I accept the <a href="#" onclick="hit('terms')">terms and conditions of this shop</a></label>`;
    expect(
      await twice(await scene(html), ['check Gift wrap', 'check I accept the terms and conditions of this shop']),
    ).toEqual(['a', 'b']);
  });
});

describe('the guard', () => {
  it('cancels a click when something slips under the pointer', async () => {
    const html = `<div id="box"><button id="buy" onclick="hit('buy')" onpointerover="slip()">Buy</button></div><script>
      let once = true;
      const slip = () => once && (once = false, box.insertAdjacentHTML('afterbegin', '<button onmousedown="hit(0)" onclick="hit(0)" style="width:200px">Delete</button>'))</script>`;
    expect(await twice(await scene(html), ['click Buy'])).toEqual(['buy']);
  });

  it('cancels a click when the row’s node is given to another row', async () => {
    const html = `${table(['Ann', 'Bob'])}<script>
      const rows = [...document.querySelectorAll('tbody tr')];
      for (const row of rows) row.querySelector('button').onclick = () => hit(row.cells[0].textContent);
      addEventListener('pointerover', (event) => event.target.matches('button') && !window.done && (done = ['Bob', 'Ann'].map((name, at) => (rows[at].cells[0].textContent = name))));</script>`;
    expect(await twice(await scene(html), ["click Delete in the 'Bob' row"])).toEqual(['Bob']);
  });

  it('finishes a click, with one press, when the press moves the element', async () => {
    const html = `<label>Email <input onblur="note.textContent = 'That is no address'"></label><h1 id="note"></h1>
      <button onmousedown="hit('down')" onclick="hit('click')">Save</button>`;
    expect(await twice(await scene(html), ["type 'x' in Email", 'click Save'])).toEqual(['down', 'click']);
  });

  it('keeps text out of a field that steals the focus', async () => {
    const html = `<label>Name <input id="n" oninput="hit(this.value)" onfocus="window.done ||= setTimeout(() => thief.focus())"></label>
      <input id="thief" aria-label="Chat" oninput="hit('stolen')">`;
    const received = await twice(await scene(html), ["type 'A' in Name"]);
    expect(received).toEqual(['A']);
  });

  it('sends Enter to the field that was filled, not to one that has since taken the focus', async () => {
    const html = `<form onsubmit="hit('search'); return false"><input aria-label="Search" oninput="setTimeout(() => chat.focus())"></form>
      <form onsubmit="hit('chat'); return false"><input id="chat" aria-label="Chat"></form>`;
    expect(await twice(await scene(html), ["type 'x' in Search", 'press Enter'])).toEqual(['search']);
  });
});

describe('an element that moves', () => {
  it.each([
    ['slides in', '@keyframes m { from { margin-left: 900px } } #buy { animation: m 500ms }'],
    ['pulses for ever', '@keyframes m { to { transform: scale(1.2) } } #buy { animation: m 300ms infinite alternate }'],
  ])('is clicked once when it %s', async (_, css) => {
    expect(await twice(await scene(`<style>${css}</style>${BUY}`), ['click Buy'])).toEqual(['buy']);
  });
});

describe('an action with no effect', () => {
  it('stops a chain before it submits', async () => {
    const { page, hits, entries } = await scene('<form method="post"><button>Submit</button></form>');
    expect((await refusal(page.act('choose Express delivery, then submit', BRIEFLY))).code).toBe('not_found');
    expect([hits, await entries()]).toEqual([[], []]);
  });

  it('is an error for a toggle that will not change, which is clicked only once', async () => {
    const { page, hits } = await scene(
      `<label><input type="checkbox" onclick="hit('click'); return false"> Locked</label>`,
    );
    expect((await refusal(page.act('check Locked'))).code).toBe('no_effect');
    expect(hits).toEqual(['click']);
  });

  it('is an error for a choice that the server rolls back, and for an option that does nothing', async () => {
    const { page } =
      await scene(`<label><input type="checkbox" onchange="hit(1).then(() => (this.checked = false))"> Backups</label>
      <label>Plan <select onchange="hit(1).then(() => (this.value = 'Free'))"><option>Free<option>Pro</select></label>
      <button role="combobox" aria-label="Role" onclick="l.hidden = false">Viewer</button>
      <div id="l" role="listbox" hidden onclick="this.hidden = true"><p role="option">Admin</p></div>`);
    for (const instruction of ['check Backups', "select 'Pro' in Plan", "select 'Admin' in Role"]) {
      expect([instruction, (await refusal(page.act(instruction))).code]).toEqual([instruction, 'no_effect']);
    }
  });

  it('is an error for a field that changes an amount, but not for one that dresses it', async () => {
    const { page } = await scene(`<label>Whole <input oninput="this.value = this.value.replace(/\\D/g, '')"></label>
      <label>Money <input oninput="this.value = Number(this.value.replace(/,/g, '')).toLocaleString('en')"></label>`);
    expect((await refusal(page.act("type '12.5' in Whole"))).code).toBe('no_effect');
    await page.act("type '12500' in Money");
    expect(await page.evaluate(() => document.querySelectorAll('input')[1].value)).toBe('12,500');
  });
});

describe('toggles', () => {
  it('end up in the wanted state, whatever they start in', async () => {
    const toggles = (
      on,
    ) => `<form method="post"><label><input type="checkbox" name="mail" ${on ? 'checked' : ''}> Mail</label><input type="hidden" name="dark" value="${on}">
      <span role="switch" aria-checked="${on}" onclick="this.ariaChecked = dark.value = this.ariaChecked !== 'true'">Dark mode</span>
      <fieldset><legend>Speed</legend><label><input type="radio" name="speed" value="slow" checked> Standard</label><label><input type="radio" name="speed" value="fast"> Express</label></fieldset>
      <button>Save</button></form><script>const dark = document.forms[0].dark</script>`;
    const { page, show, hits } = await scene('');
    for (const on of [false, true]) {
      await show(toggles(on));
      const { source } = await page.act("check Mail, turn on Dark mode, select 'Express' in Speed and click Save");
      expect(source).toBe(on ? 'memory' : 'rules');
    }
    expect(hits).toEqual(Array(2).fill('mail=on&dark=true&speed=fast'));
  });
});

describe('other gestures', () => {
  it('double-clicks, right-clicks and presses chords', async () => {
    const html = `<p ondblclick="hit('double')" oncontextmenu="hit('right'); return false">Report</p>
      <input aria-label="Note" onkeydown="event.key === 'K' && hit([event.ctrlKey, event.shiftKey])">`;
    expect(
      await twice(await scene(html), ['double-click Report', 'right-click Report', 'press Control+Shift+K in Note']),
    ).toEqual(['double', 'right', 'true,true']);
  });

  it('double-clicks an item’s text, and not the checkbox that it stands beside', async () => {
    const html = `<ul><li><input type="checkbox" onclick="hit('toggled')"><label ondblclick="hit('edit')">Walk</label></li></ul>`;
    expect(await twice(await scene(html), ['double-click Walk'])).toEqual(['edit']);
  });

  it('drags with native drag and drop', async () => {
    const column = (
      name,
      cards,
    ) => `<section style="float:left;width:200px"><h2>${name}</h2><div style="height:200px" ondragover="event.preventDefault()"
      ondrop="hit(event.dataTransfer.getData('text') + ' to ${name}')">${cards.map((card) => `<p draggable="true" ondragstart="event.dataTransfer.setData('text', '${card}')">${card}</p>`).join('')}</div></section>`;
    expect(
      await twice(await scene(column('Todo', ['Wash', 'Cook']) + column('Done', [])), ['drag Cook to the Done column']),
    ).toEqual(['Cook to Done']);
  });

  it('reports a native drop that the page rejects, but not a move that needs no drop', async () => {
    const board = (handler) =>
      `<section><h2>Todo</h2><p id="card" draggable="true">Cook</p></section><section><h2>Done</h2><div style="height:200px" ${handler}></div></section>`;
    const { page, show, hits } = await scene(board(`ondrop="hit('dropped')"`));
    expect((await refusal(page.act('drag Cook to the Done column'))).code).toBe('no_effect');
    await show(board(`ondragenter="this.contains(card) || (this.append(card), hit('moved'))"`));
    await page.act('drag Cook to the Done column');
    expect(hits).toEqual(['moved']);
  });

  it('drags with pointer events', async () => {
    const html = `<p onpointerdown="window.held = true" style="cursor:grab;user-select:none">Photo</p><div style="height:900px"></div><p onpointerup="window.held && hit('dropped')">Bin</p>`;
    expect(await twice(await scene(html), ['drag Photo onto Bin'])).toEqual(['dropped']);
  });

  it('reports a pointer drag whose item goes back, but not one that moves with no request', async () => {
    const board = (
      onRelease,
    ) => `<p id="item" style="cursor:grab;user-select:none;position:relative;transition:top .2s;top:0">Photo</p>
      <div style="height:900px"></div><p id="bin">Bin</p><p id="said" aria-live="polite"></p><script>
      item.onpointerdown = () => {
        item.className = 'selected';
        onpointermove = ({ pageY }) => (item.style.top = pageY + 20 + 'px');
        onpointerup = () => { onpointermove = null; said.textContent = 'Let go'; ${onRelease} };
      };</script>`;
    const { page, show } = await scene(board('item.style.top = 0'));
    expect((await refusal(page.act('drag Photo onto Bin'))).code).toBe('no_effect');
    for (const taken of ['', 'item.style.top = 0; bin.append(" 1")']) {
      await show(board(taken));
      await page.act('drag Photo onto Bin');
    }
  });

  it('opens a menu that drops down under the pointer', async () => {
    const html = `<style>li ul { display: none } li:hover > ul { display: block }</style><nav><ul><li>File<ul><li>Export<ul>
      <li><a href="#" onclick="hit('pdf')">As PDF</a></li></ul></li></ul></li></ul></nav>`;
    const stage = await scene(`<h1>Editor</h1>${html}`);
    expect(await twice(stage, ['hover over Editor', 'click As PDF'])).toEqual(['pdf']);
  });
});
