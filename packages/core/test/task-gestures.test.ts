// A recorded step reaches the handlers that the agent reached, or the run is not saved.
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { hostOf } from '@engram/core/host';
import { expect, it, vi } from 'vitest';
import { click, pressKey } from '../../../testing/gestures/gestures.js';
import { figures, runTrials, WANTED } from '../../../testing/gestures/trials.js';
import { BRIEFLY, refusal, scene } from './scene.js';
import { dryRun, playwright, record, replay } from './task-scene.js';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const stageOf = ({ page, site }) => ({ page, site, session: hostOf(page).driver.session });
const ICONS = '<style>i { display: inline-block; width: 20px; height: 20px; background: gray }</style>';

it('replays a random gesture on a random page as it was recorded, or does not save it', {
  timeout: 300_000,
}, async () => {
  const trials = await runTrials((await Promise.all([scene(''), scene('')])).map(stageOf), 0, 200);
  const { wrong, saved, replayed } = figures(trials);
  expect(wrong.map(({ seed }) => `npm run bench -- recorder --case ${seed}`)).toEqual([]);
  expect(saved).toBeGreaterThan(WANTED.saved);
  expect(replayed).toBeGreaterThan(WANTED.replayed);
});

it.each([
  ['drops on the node that the release went to, within a pixel of its neighbour', 6_000_289, 'same'],
  ['does not leave out a drag within a label, which ticks its box', 5_000_567, 'unsaved'],
])('%s', async (_, seed, verdict) => {
  const [trial] = await runTrials([stageOf(await scene(''))], seed, 1);
  expect(trial.verdict).toBe(verdict);
});

it('keeps the star, the icon and the place on a bar, when what is around them changes', async () => {
  const html = ({
    rated,
    tools,
    width,
  }) => `${ICONS}<div style="cursor: pointer" aria-label="Rating" onclick="hit([...this.children].indexOf(event.target))">
    ${[1, 2, 3, 4, 5].map((star) => `<i class="star ${star <= rated ? 'lit' : ''}"></i>`).join('')}</div>
    <p onclick="hit(event.target.dataset.tool)">Report ${tools.map((tool) => `<i data-tool="${tool}"></i>`).join('')}</p>
    <div aria-label="Volume" style="width: ${width}px; height: 20px" onclick="const box = this.getBoundingClientRect(); hit(Math.round((event.clientX - box.left) / box.width * 10))">
    <div style="width: ${rated * 20}%; height: 100%"></div></div>`;
  const at = await scene(html({ rated: 3, tools: ['print', 'burn'], width: 400 }));
  const agent = playwright(async (page) => {
    await page.locator('.star').nth(4).click();
    await page.locator('[data-tool=print]').click();
    await page.getByLabel('Volume').click({ position: { x: 80, y: 10 } });
  });
  expect(await record(at, agent)).toEqual(['4', 'print', '2']);
  expect((await dryRun(at)).at(-1)).toBe('click the "Volume" text, 20% across and 50% down');
  at.site.routes['/'] = html({ rated: 0, tools: ['burn', 'print'], width: 700 });
  expect(await replay(at)).toEqual(['4', 'print', '2']);
  at.site.routes['/'] = html({ rated: 0, tools: ['burn'], width: 700 });
  expect([(await refusal(replay(at, BRIEFLY))).message, at.hits]).toEqual([
    expect.stringContaining('no longer has the part'),
    ['4'],
  ]);
});

it('holds an ordinary click to no icon, cell or position', async () => {
  const html = (
    icon,
    rows,
  ) => `${ICONS}<button onpointerdown="this.ripple = event.offsetX" onclick="hit('saved')">${icon} Save all changes</button>
    <table><tr><th>Name<th>Town${rows.map(([name, town]) => `<tr style="cursor: pointer" onclick="hit('${name}')"><td>${name}<td>${town}`).join('')}</table>`;
  const at = await scene(
    html('<i class="fa-disk"></i>', [
      ['Ada', 'Oslo'],
      ['Bea', 'Bergen'],
    ]),
  );
  const agent = playwright(async (page) => {
    await page.locator('i').click();
    await page.getByText('Oslo').click();
  });
  await record(at, agent, { variables: { name: 'Ada' } });
  expect(JSON.stringify(await at.entries())).not.toContain('position');
  at.site.routes['/'] = html('', [
    ['Cal', 'Oslo'],
    ['Bea', 'Molde'],
  ]);
  expect(await replay(at, { variables: { name: 'Bea' } })).toEqual(['saved', 'Bea']);
});

it('brings out a part that shows only under the pointer, and refuses a canvas that shows something else', async () => {
  const html = (colour) => `${ICONS}<style>p:not(:hover) i { visibility: hidden }</style>
    <p onclick="hit(event.target.localName)">Draft <i></i></p><canvas aria-label="Seats" onclick="hit(event.offsetX)"></canvas>
    <script>Object.assign(document.querySelector('canvas').getContext('2d'), { fillStyle: '${colour}' }).fillRect(0, 0, 50, 50)</script>`;
  const at = await scene(html('green'));
  const agent = playwright(async (page) => {
    await page.getByText('Draft').hover();
    await page.locator('i').click();
    await page.getByLabel('Seats').click({ position: { x: 20, y: 20 } });
  });
  expect(await record(at, agent)).toEqual(['i', '20']);
  expect(await replay(at)).toEqual(['i', '20']);
  at.site.routes['/'] = html('red');
  expect([(await refusal(replay(at, BRIEFLY))).code, at.hits]).toEqual(['diverged', ['i']]);
});

it('repeats paragraphs, tags that a comma ends, and a key for a box that a script focused', async () => {
  const at = await scene(`<div contenteditable aria-label="Body" id="text"><p><br></p></div>
    <input aria-label="Tags" onkeydown="if (event.key === ',') { tags.push(this.value); this.value = ''; return false; }">
    <div tabindex="0" id="pad" onkeydown="tags.push(event.key)"><span>Board</span></div>
    <button onclick="hit([text.innerHTML, ...tags])">Save</button><script>const tags = []</script>`);
  const agent = playwright(async (page) => {
    await page.getByLabel('Body').pressSequentially('one\ntwo');
    await page.getByLabel('Tags').pressSequentially('red,blue,');
    await page.locator('#pad').press('ArrowUp');
    await page.getByText('Save').click();
  });
  expect(await record(at, agent)).toEqual(['<p>one</p><p>two</p>,red,blue,ArrowUp']);
  expect(await replay(at)).toEqual(['<p>one</p><p>two</p>,red,blue,ArrowUp']);
});

it('says at the very step that it cannot repeat some input, and saves nothing', async () => {
  const row = (html) => `<div style="height: 40px">${html}</div>`;
  const at = await scene(
    `<body style="margin: 0">${[
      `<button style="width: 99px; height: 40px" onmousedown="return false" onclick="document.execCommand('bold')">Bold</button>`,
      '<div contenteditable aria-label="Body" style="height: 40px">word</div>',
      '<div id="code" style="height: 40px">Code</div><script>code.editContext = new EditContext()</script>',
      '<div style="height: 40px" onwheel="return false">Map</div>',
      `<input aria-label="Codes" style="height: 30px" oninput="if (this.value === 'x') this.value = ''">`,
    ]
      .map(row)
      .join('')}`,
    { logLevel: 'warn' },
  );
  const { session } = stageOf(at);
  const [bold, body, code, map, codes] = [0, 1, 2, 3, 4].map((index) => ({ x: 15, y: index * 40 + 10 }));
  const log = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const inputs = {
    'step 1, it used pen input': [() => click(session, bold, { pointerType: 'pen' })],
    'step 3 (fill the "Body" field), it typed formatted text': [
      { ...body, x: 300 },
      bold,
      () => pressKey(session, 'x'),
    ],
    'a command on a selection': [() => click(session, body, { count: 2 }), bold],
    'keeps its text to itself': [code, () => session.send('Input.insertText', { text: 'x' })],
    'turned the wheel': [
      () => session.send('Input.dispatchMouseEvent', { type: 'mouseWheel', ...map, deltaX: 0, deltaY: 50 }),
    ],
    'took the text out': [codes, () => pressKey(session, 'x'), () => pressKey(session, 'q')],
    'dropped something': ['dragEnter', 'dragOver', 'drop'].map(
      (type) => () =>
        session.send('Input.dispatchDragEvent', {
          type,
          ...body,
          data: { items: [{ mimeType: 'text/plain', data: 'x' }], dragOperationsMask: 1 },
        }),
    ),
    'imitated a paste': [() => at.page.evaluate(`code.dispatchEvent(new Event('paste'))`)],
  };
  for (const [why, steps] of Object.entries(inputs)) {
    const task = await at.page.startTask('odd', { url: at.site.url });
    expect(task.unsaved()).toBeUndefined();
    for (const step of steps) await (typeof step === 'function' ? step() : click(session, step));
    await expect.poll(task.unsaved, { timeout: 5000 }).toContain(why);
    expect(String(log.mock.lastCall)).toContain('the task will not be saved');
    expect((await task.finish({ success: true })).unsaved).toContain(why);
  }
  expect(await at.entries()).toEqual([]);
});

it('never leaves out all of a task', async () => {
  const at = await scene(
    '<h1>Yard</h1><div role="dialog"><p>We use cookies</p><button onclick="this.parentNode.remove()">Got it</button></div>',
  );
  await record(at, ({ page }) => page.act('click Got it'));
  at.site.routes['/'] = '<h1>Yard</h1>';
  expect((await refusal(replay(at, BRIEFLY))).code).toBe('diverged');
});

it.each([
  ['before its headers', 'href="/file?headers"'],
  ['before its end', 'href="/file"'],
  ['from a link that only downloads', 'href="/file?headers" download'],
])('keeps a download whose agent has left %s', async (_, link) => {
  const at = await scene({
    '/': `<a ${link}>Export</a>`,
    '/file': async ({ url, response }) => {
      if (url.search) await setTimeout(300);
      response.writeHead(200, { 'content-disposition': 'attachment; filename=a.csv' }).write('a,');
      await setTimeout(300);
      response.end('b');
    },
  });
  const agent = playwright((page) => page.getByText('Export').click({ noWaitAfter: true }));
  const { downloads } = await at.page.task('export', agent);
  expect(downloads.map(({ path }) => readFileSync(path, 'utf8'))).toEqual(['a,b']);
});

it('replays a task of an earlier release, unless a step may have kept the wrong action of a box', async () => {
  const at = await scene(fixture('claims.txt'));
  for (const name of ['open', 'shred']) await at.engram.memory.import(fixture(`claims-${name}.vcr`));
  const { url } = at.site;
  await at.page.task('open', { url, variables: { name: 'Bea' } });
  const error = await refusal(at.page.task('shred', { url }));
  expect([error.message, error.wrote, at.hits]).toEqual([
    expect.stringContaining('an earlier release'),
    'no',
    ['open Bea'],
  ]);
  await at.page.task(
    'shred',
    playwright((page) => page.click('#shred')),
    { url },
  );
  await at.page.task('shred', { url });
  expect(at.hits).toEqual(['open Bea', 'shred', 'shred']);
});

it('replays a press that swaps its cell for an editor, and a click on a checkbox that the page cancels', async () => {
  const html = `${ICONS}<div id="cell" tabindex="0" aria-label="Unrated" onclick="void 0"><i></i><i></i><i></i></div>
    <label><input type="checkbox" onclick="hit('asked'); return false"> Public</label>
    <label><input type="checkbox" id="slow" onclick="setTimeout(() => (this.checked = true), 60); return false"> Pinned</label>
    <script>cell.onfocus = () => {
      cell.innerHTML = '<p style="margin: 0">' + [1, 2, 3].map((star) => '<i onclick="hit(' + star + ')"></i>').join('');
      cell.firstChild.onmouseup = () => hit('up');
    };</script>`;
  const at = await scene(html);
  const agent = playwright(async (page) => {
    await page.locator('i').first().click();
    await page.locator('i').nth(2).click();
    await page.getByLabel('Public').dblclick();
    await page.getByLabel('Pinned').click();
    await page.locator('#slow:checked').waitFor();
  });
  const recorded = (await record(at, agent)).toSorted();
  expect(recorded).toEqual(expect.arrayContaining(['3', 'asked', 'up']));
  expect((await replay(at)).toSorted()).toEqual(recorded);
  at.site.routes['/'] = html.replace('this.checked = true', '0');
  expect((await refusal(replay(at, BRIEFLY))).message).toContain('"Pinned" checkbox did not change');
});

it('replays a press whose release is lost, since the editor that it opens is drawn anew under the pointer', async () => {
  const at = await scene(`${ICONS}<div id="cell" tabindex="0" aria-label="Unrated" onclick="void 0"><i></i><i></i></div>
    <script>cell.onfocus = () => {
      cell.innerHTML = [1, 2].map((star) => '<span onmouseenter="this.innerHTML += []" onclick="hit(' + star + ')"><i></i></span>').join('');
    };</script>`);
  const agent = playwright(async (page) => {
    await page.locator('i').first().click();
    await page.locator('i').first().click();
  });
  expect(await record(at, agent)).toEqual(['1']);
  expect(await replay(at)).toEqual(['1']);
});

it('takes no drag that was let go on its own source for a click', async () => {
  const [trial] = await runTrials([stageOf(await scene(''))], 1009699, 1);
  expect([trial.kind, trial.verdict]).toEqual(['drag', 'unsaved']);
});

it('keeps a click on an area, the end of a slip on a bar, and a drop beside a clickable text', async () => {
  const at =
    await scene(`<style>body { margin: 0; user-select: none } body > * { display: block; width: 400px; height: 40px }</style>
    <img usemap="#map" alt="Floor" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">
    <div aria-label="Volume" onclick="log.push(event.offsetX)"></div>
    <div onmousedown="void 0">Parcel</div>
    <div onpointerup="log.push(event.target.localName)"><span style="cursor: pointer">Depot</span></div>
    <button onclick="hit(log.splice(0).join())">Send</button>
    <map name="map"><area href="#" alt="Hall" coords="0,0,100,40"></map>
    <script>const log = []; document.querySelector('area').onclick = () => !log.push('hall')</script>`);
  const agent = playwright(async ({ mouse }) => {
    await mouse.click(50, 20);
    for (const [from, to] of [
      [
        [100, 60],
        [103, 60],
      ],
      [
        [20, 90],
        [300, 150],
      ],
    ]) {
      await mouse.move(...from);
      await mouse.down();
      await mouse.move(...to);
      await mouse.up();
    }
    await mouse.click(50, 180);
  });
  expect(await record(at, agent)).toEqual(['hall,103,div']);
  expect(await replay(at)).toEqual(['hall,103,div']);
});

it('sees a click that follows a fill, though the fill’s last message to the page comes late', async () => {
  const at = await scene(`<label>Name <input id="who"></label><button onclick="this.value++" id="more">More</button>
    <button onclick="hit(who.value + more.value)">Save</button>`);
  const agent = playwright(async (page) => {
    await page.getByLabel('Name').fill('Ada');
    await page.getByText('More').click();
    await page.getByText('Save').click();
  });
  await record(at, agent);
  const { main, input } = hostOf(at.page).driver;
  const [invoke, press] = [main.invoke.bind(main), input.click.bind(input)];
  vi.spyOn(main, 'invoke').mockImplementation(async (call, method, ...args) => {
    const result = await invoke(call, method, ...args);
    if (method === 'finishGestureAndFind') await invoke(call, 'noMoreInput');
    return result;
  });
  vi.spyOn(input, 'click').mockImplementation((...args) => setTimeout(100).then(() => press(...args)));
  expect(await replay(at)).toEqual(['Ada1']);
});
