import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene, twice } from './scene.js';

it('takes no cross that is a cell’s data for a button', async () => {
  const { page, hits } = await scene(`<table onclick="hit('cell')"><tr><td>Ann<td>x<tr><td>Bob<td>×</table>`);
  expect([(await refusal(page.act('click the Dismiss button', BRIEFLY))).code, hits]).toEqual(['not_found', []]);
});

describe('a dropdown', () => {
  /** A `strict` one shows its choice beside the field, and drops what was typed as the focus leaves. */
  const withField = (strict) => `<label for="f">Country</label><div style="border:1px solid"><span id="chosen"></span>
    <input id="f" role="combobox" aria-controls="list" style="border:0"></div><ul id="list" role="listbox" hidden></ul>
    <button onclick="hit(${strict ? 'chosen.textContent' : 'f.value'})">Save</button><script>
    f.onclick = f.oninput = () => {
      list.hidden = false;
      list.innerHTML = ['Latvia', 'Niger', 'Nigeria'].filter((name) => name.includes(f.value)).map((name) => '<li role="option">' + name).join('');
    };
    list.onmousedown = (event) => event.preventDefault();
    list.onclick = ({ target }) => { ${strict ? "f.value = '', chosen.textContent" : 'f.value'} = target.textContent; list.hidden = true };
    f.onblur = () => { list.hidden = true; ${strict ? "f.value = ''" : ''} };</script>`;

  it('with a text field is set by its option, and by text only if it keeps that', async () => {
    const { page, show, hits } = await scene(withField(true));
    await page.act("set Country to 'Niger' then click Save");
    expect((await refusal(page.act("set Country to 'Atlantis'"))).code).toBe('not_found');
    expect((await refusal(page.act('clear Country'))).wrote).toBe('no');
    await show(withField(false));
    await page.act("set Country to 'Atlantis' then click Save");
    await page.act('clear Country then click Save');
    expect(hits).toEqual(['Niger', 'Atlantis', '']);
  });

  /** Its list is added at the end of the body when it opens. */
  const custom = (
    options,
    aria,
  ) => `<p>Oslo</p><div><label>City</label><button id="b" ${aria ? 'aria-haspopup="listbox"' : ''}>Choose…</button></div>
    <label>Size <select onchange="hit(this.value)"><option>S<option>M</select></label><script>
    b.onclick = () => {
      const list = document.body.appendChild(document.createElement('ul'));
      ${aria ? "list.role = 'listbox';" : ''}
      list.innerHTML = ${JSON.stringify(options)}.map((name) => '<li ${aria ? 'role="option"' : ''}>' + name + '</li>').join('');
      list.onclick = ({ target }) => (hit(b.textContent = target.textContent), list.remove());
    }</script>`;

  it.each([
    ['with', true],
    ['without', false],
  ])('of the page’s own, %s ARIA, is opened and chosen from in one step', async (_, aria) => {
    const { page, show, hits } = await scene(custom(['Bergen', 'Oslo'], aria));
    await page.act("select 'Oslo' in City");
    await page.act("select 'M' in Size");
    expect((await page.act("select 'Bergen' in City")).source).toBe('memory');
    await show(custom(['Oslo', 'Oslo West', 'Bergen'], aria));
    expect((await page.act("select 'Oslo' in City")).source).toBe('memory');
    const error = await refusal(page.act("select 'Paris' in City", BRIEFLY));
    expect([error.code, hits]).toEqual(['not_found', ['Oslo', 'M', 'Bergen', 'Oslo']]);
  });

  it('that suggests as one types is waited for', async () => {
    const html = `<label>Airport <input id="i" role="combobox" aria-controls="list" aria-expanded="false"></label><ul id="list" role="listbox"></ul><script>
      i.oninput = () => { clearTimeout(window.t); t = setTimeout(async () => {
        await fetch('/');
        list.innerHTML = ['Oslo Torp', 'Oslo', 'Osaka'].filter((name) => name.startsWith(i.value)).map((name) => '<li role="option"><b>' + i.value + '</b>' + name.slice(i.value.length)).join('');
      }, 200) };
      list.onmousedown = ({ target }) => { hit(i.value = target.closest('li').textContent); list.innerHTML = '' }</script>`;
    expect(await twice(await scene(html), ["select 'Oslo' in Airport"])).toEqual(['Oslo']);
  });

  it('that takes several options gets each once', async () => {
    const html = `<label>Days <select multiple onchange="hit([...this.selectedOptions].map((o) => o.text))"><option>Mon<option>Tue<option>Wed</select></label>
      <div id="c" role="combobox" aria-label="Tags" aria-controls="l" aria-expanded="false" tabindex="0">None</div>
      <div id="l" role="listbox" aria-multiselectable="true" hidden><p role="option" aria-selected="true">Red</p><p role="option">Green</p><p role="option">Blue</p></div><script>
      const show = (on) => ((l.hidden = !on), (c.ariaExpanded = on));
      c.onclick = () => show(l.hidden);
      onkeydown = ({ key }) => key === 'Escape' && (show(false), hit([...l.querySelectorAll('[aria-selected=true]')].map((o) => o.textContent)));
      l.onclick = ({ target }) => (target.ariaSelected = target.ariaSelected !== 'true')</script>`;
    expect(
      await twice(await scene(html), ["select 'Mon' and 'Wed' in Days", "select 'Red' and 'Blue' in Tags"]),
    ).toEqual(['Mon,Wed', 'Red,Blue']);
  });

  it('whose options load late is waited for, and may be found by its option alone', async () => {
    const html = `<label>Town <select id="s" onchange="hit(this.value)"><option>…</select></label><script>setTimeout(() => s.add(new Option('Oslo')), 300)</script>`;
    const stage = await scene(html);
    expect(await twice(stage, ["select 'Oslo' in Town"])).toEqual(['Oslo']);
    expect(await twice(stage, ['choose Oslo'])).toEqual(['Oslo']);
  });
});

describe('a masked field', () => {
  const masked = (
    listenOn,
    redraws,
  ) => `<label>Phone <input id="p"></label><button onclick="hit(digits)">Submit</button><script>
    let digits = '';
    ${listenOn}.addEventListener('keydown', (event) => {
      if (/^\\d$/.test(event.key)) digits += event.key;
      else if (event.key === 'Backspace') digits = digits.slice(0, -1);
      if (${redraws}) event.preventDefault(), (p.value = digits.replace(/^(\\d{3})(\\d{0,3})(\\d*)/, '($1) $2-$3'));
    })</script>`;

  it.each([
    ['listens on the field', 'p', true],
    ['listens on the document', 'document', true],
    ['shows no sign of its state', 'p', false],
  ])('that %s gets every digit as a key', async (_, listenOn, redraws) => {
    expect(await twice(await scene(masked(listenOn, redraws)), ["type '5551234567' in Phone", 'click Submit'])).toEqual(
      ['5551234567'],
    );
  });

  it('of six boxes gets a digit in each, and may submit itself', async () => {
    const html = `<fieldset><legend>Code</legend>${[1, 2, 3, 4, 5, 6].map((n) => `<input maxlength="1" aria-label="Digit ${n}">`).join('')}</fieldset><script>
      const boxes = [...document.querySelectorAll('input')];
      oninput = ({ target }) => target.nextElementSibling?.focus() ?? (boxes.every((box) => box.value) && (hit(boxes.map((box) => box.value).join('')), document.body.replaceChildren()))</script>`;
    expect(await twice(await scene(html), ["type '493817' in Digit 1"])).toEqual(['493817']);
  });
});

describe('a rich-text editor', () => {
  it('is not sent once the page has replaced its text, but is if the page only marks it up', async () => {
    const form = (onLeave) =>
      `<div id="e" contenteditable aria-label="Body" onblur="${onLeave}"></div><button onclick="hit(e.innerText)">Save</button>`;
    const { page, show, hits } = await scene(form(`e.textContent = 'Old draft'`));
    const send = () => page.act("type 'New text' in the Body editor, then click Save");
    expect([(await refusal(send())).code, hits]).toEqual(['no_effect', []]);
    await show(form('e.innerHTML = e.innerText.bold()'));
    await send();
    expect(hits).toEqual(['New text']);
  });

  it('that reverts direct changes takes two lines of any script', async () => {
    const html = `<div id="e" contenteditable aria-label="Body"><div>Old <b>text</b></div></div><button onclick="hit(e.innerText)">Save</button><script>
      let kept = e.innerHTML, real = false;
      e.addEventListener('beforeinput', (event) => (real = event.isTrusted));
      new MutationObserver(() => { if (real) kept = e.innerHTML; else if (e.innerHTML !== kept) e.innerHTML = kept; })
        .observe(e, { subtree: true, childList: true, characterData: true })</script>`;
    const text = 'こんにちは 🎉\nSecond line';
    expect(
      await twice(await scene(html), ['type {{text}} in the Body editor', 'click Save'], { variables: { text } }),
    ).toEqual([text]);
  });
});

describe('a line break', () => {
  const variables = { text: 'Pay 10\n20 items\nin all' };
  const TYPE = ['type {{text}} in Body', 'click Save'];

  it('makes a new paragraph in an editor of paragraphs', async () => {
    const html = `<div id="e" contenteditable role="textbox" aria-label="Body"><p>old</p></div><button onclick="hit(e.innerHTML)">Save</button>`;
    expect(await twice(await scene(html), TYPE, { variables })).toEqual(['<p>Pay 10</p><p>20 items</p><p>in all</p>']);
  });

  it('is missed when the page takes it out', async () => {
    const html = `<label>Body <textarea id="e" oninput="value = value.replaceAll('\\n', '')"></textarea></label><button onclick="hit(e.value)">Save</button>`;
    const { page, hits } = await scene(html);
    expect([(await refusal(page.act(TYPE.join(', then '), { variables }))).code, hits]).toEqual(['no_effect', []]);
  });

  it('is refused by a field of one line, unless it only ends the value', async () => {
    const { page, hits } = await scene(
      `<form method="post"><label>Body <input name="b" value="old"></label><button>Save</button></form>`,
    );
    expect((await refusal(page.act(TYPE[0], { variables }))).message).toContain('takes one line');
    expect(await page.evaluate('document.forms[0].b.value')).toBe('old');
    await page.act(TYPE.join(', then '), { variables: { text: 'new\n' } });
    expect(hits).toEqual(['b=new']);
  });
});

describe('a partly checked box', () => {
  it.each([
    ['uncheck', ['true', 'false']],
    ['check', ['true']],
  ])('ends as asked by %s', async (verb, received) => {
    const html = `<label><input id="c" type="checkbox" onchange="hit(checked)"> All</label><script>c.indeterminate = true</script>`;
    expect(await twice(await scene(html), [`${verb} All`])).toEqual(received);
  });

  it('that a click clears is clicked again to check it', async () => {
    const html = `<div role="checkbox" aria-checked="mixed" onclick="hit(ariaChecked = ariaChecked === 'false')">All</div>`;
    expect(await twice(await scene(html), ['check All'])).toEqual(['false', 'true']);
  });

  it.each([
    ['mixed', 'mixed', 'did not change', 1],
    ['mixed', 'true', 'went from partly checked to checked', 2],
    ['true', 'mixed', 'is partly checked', 1],
  ])('that goes from %s to %s and stays there is reported as it is', async (from, to, said, clicks) => {
    const { page, hits } = await scene(
      `<div role="checkbox" aria-checked="${from}" onclick="hit(ariaChecked = '${to}')">All</div>`,
    );
    expect((await refusal(page.act('uncheck All'))).message).toContain(said);
    expect(hits).toHaveLength(clicks);
  });
});

describe('pickers', () => {
  const PICKERS = `<form onchange="hit(event.target.value)"><label>Due <input type="date"></label><label>Volume <input type="range" max="10"></label><label>Tint <input type="color"></label></form>
    <div role="slider" aria-label="Heat" tabindex="0" aria-valuenow="3" onkeydown="hit(this.ariaValueNow -= event.key === 'ArrowLeft' ? 1 : -1)">Heat</div>`;

  it('take dates, ranges and colours', async () => {
    const received = await twice(await scene(PICKERS), [
      "set Due to '2031-02-28'",
      'set Volume to 7',
      "set Tint to '#FF8800'",
      'set the Heat slider to 1',
    ]);
    expect(received).toEqual(['2031-02-28', '7', '#ff8800', '2', '1']);
  });

  it('say what they take, and pass nothing else on', async () => {
    const { page, hits } = await scene(PICKERS);
    expect((await refusal(page.act("set Due to '02/03/2031'"))).message).toContain('YYYY-MM-DD');
    expect((await refusal(page.act('set Volume to 70'))).message).toContain('from 0 to 10');
    expect(hits).toEqual([]);
  });
});

describe('a virtualised list', () => {
  // A dozen nodes stand for whichever rows are in view.
  const LIST = `<div id="view" style="height:300px;overflow:auto"><div id="all" style="height:30000px;position:relative"></div></div><script>
    const rows = Array.from({ length: 12 }, () => all.appendChild(document.createElement('div')));
    for (const row of rows) {
      row.innerHTML = '<span></span> <button>Open</button>';
      row.lastChild.onclick = () => hit(row.firstChild.textContent);
    }
    (view.onscroll = () => rows.forEach((row, at) => {
      const index = Math.min(988, Math.floor(view.scrollTop / 30)) + at;
      row.style = 'position:absolute;height:30px;top:' + index * 30 + 'px';
      row.firstChild.textContent = 'Row ' + (index + 1);
    }))()</script>`;

  it('is scrolled until the row is there', async () => {
    expect(await twice(await scene(LIST), ["click Open in the 'Row 640' row"])).toEqual(['Row 640']);
  });

  it('is put back when the row is nowhere, and is counted from its start', async () => {
    const { page, hits } = await scene(LIST.replaceAll('30000', '1500').replace('988', '38'));
    await page.evaluate('view.scrollTop = 300');
    expect((await refusal(page.act("click Open in the 'Row 64' row", { timeoutMs: 3000 }))).code).toBe('owner_missing');
    expect(await page.evaluate('view.scrollTop')).toBe(300);
    await page.act('click Open in the first row');
    expect(hits).toEqual(['Row 1']);
  });
});

describe('an inner scroller', () => {
  it('is scrolled by name, and to reach an element', async () => {
    const html = `<h2>Terms</h2><div id="t" style="height:200px;overflow:auto"><p style="height:2000px">Long</p><button onclick="hit('agreed')">Agree</button></div>`;
    const stage = await scene(html);
    await stage.page.act('scroll to the bottom of Terms');
    expect(await stage.page.evaluate('t.scrollTop')).toBeGreaterThan(1500);
    expect(await twice(stage, ['click Agree'])).toEqual(['agreed']);
  });
});
