// What a page does to a typed value between the typing and the gesture that sends it.
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

const form = (script, more = '') => `<form onsubmit="event.preventDefault(); hit(window.kept ?? port.value)">
  <label>Port <input id="port"></label><label>Berth <input id="berth"></label><button>Book</button></form>${more}
  <script>${script}</script>`;
const TYPE = "type 'Perth, Scotland' in Port";
const NEXT = "type '7' in Berth";

async function run({ page, show }, html, instructions) {
  await show(html);
  for (const instruction of instructions) await page.act(instruction);
}

it('does not send a value that the page has replaced', async () => {
  const at = await scene({});
  const replace = `() => (port.value = 'Perth, Australia')`;
  for (const [script, ...instructions] of [
    [`port.onblur = ${replace}`, `${TYPE}, then click Book`],
    [`port.onchange = ${replace}`, TYPE, NEXT, 'press Enter'],
    [`port.onblur = ${replace}`, TYPE, 'press Tab', 'click Book'],
    [`port.onblur = ${replace}`, TYPE, 'press Tab', 'press Enter'],
    [`port.onblur = () => setTimeout(${replace}, 30)`, TYPE, 'click Book'],
    [`port.onblur = () => (port.value = '')`, TYPE, NEXT, 'click Book'],
  ]) {
    const { code, wrote, message } = await refusal(run(at, form(script), instructions));
    expect([script, code, wrote, message]).toEqual([script, 'no_effect', 'no', expect.stringContaining('"Port"')]);
  }
  const picker = `<label>Day <input type="date" id="day" onblur="value = '2031-05-05'"></label>`;
  const error = await refusal(run(at, form('', picker), ["set Day to '2031-05-03'", 'click Book']));
  expect([error.code, at.hits]).toEqual(['no_effect', []]);
});

it('sends a value that was reworded, chosen from a list, made a tag, or overwritten only once', async () => {
  const at = await scene({});
  const offers = `<ul role="listbox"><li role="option" onclick="port.value = 'Leith'">Nearest</ul>`;
  await run(at, form('port.onblur = () => (port.value = port.value.toUpperCase())'), [TYPE, 'click Book']);
  await run(at, form(`port.onblur = () => setTimeout(() => document.querySelector('ul').remove(), 100)`, offers), [
    `${TYPE}, then click Nearest`,
    'click Book',
  ]);
  const tags = `port.onblur = () => { port.before((window.kept = port.value)); port.value = '' }`;
  await run(at, form(tags), [TYPE, 'click Book']);
  await run(at, form(`berth.oninput = () => (port.value = 'Guess')`), [TYPE, NEXT, 'click Book']);
  expect(at.hits).toEqual(['PERTH, SCOTLAND', 'Leith', 'Perth, Scotland', 'Perth, Scotland']);
});

it('lets a field hand its value over after it is left, and clicks once', async () => {
  const at = await scene({});
  const late = (schedule) =>
    form(`window.kept = ''; const keep = () => (kept = port.value); port.onblur = () => ${schedule}`);
  for (const schedule of ['setTimeout(keep)', 'requestAnimationFrame(keep)', 'setTimeout(keep, 150)'])
    await run(at, late(schedule), [`${TYPE}, then click Book`]);
  await run(at, late('setTimeout(keep, 150)'), [`${TYPE}, then ${NEXT}, then press Enter`]);
  for (const agent of [({ page }) => page.act(`${TYPE}, then click Book`), undefined])
    await at.page.task('book', agent, { url: at.site.url });
  const inShadow = `<div><template shadowrootmode="open"><button onclick="hit(window.kept)">Book</button>
    <label>Port <input onblur="setTimeout(() => (window.kept = value), 50)"></label></template></div>`;
  await run(at, inShadow, [TYPE, 'click Book']);
  expect(at.hits).toEqual(Array(7).fill('Perth, Scotland'));
});

it('checks an editor in another frame than the button’s', async () => {
  let script = '';
  const at = await scene({
    '/': `<iframe id="box" src="/editor"></iframe>
      <label><input type="checkbox" onchange="box.contentWindow.note.textContent = 'Standard terms'">Standard</label>
      <button onclick="hit(box.contentWindow.note.textContent)">Send</button>`,
    '/editor': () => `<div id="note" contenteditable aria-label="Note" role="textbox"></div><script>${script}</script>`,
  });
  const sent = async (source, ...between) => {
    script = source;
    await at.page.goto(at.site.url);
    for (const instruction of ["type 'Ship today' in Note", ...between, 'click Send']) await at.page.act(instruction);
    return at.hits.splice(0);
  };
  const replace = `() => (note.textContent = 'Old draft')`;
  expect([(await refusal(sent(`note.onblur = ${replace}`))).code, at.hits]).toEqual(['no_effect', []]);
  expect(await sent(`note.addEventListener('blur', ${replace}, { once: true })`)).toEqual(['Ship today']);
  expect(await sent('note.onblur = () => (note.textContent = note.textContent.toUpperCase())')).toEqual(['SHIP TODAY']);
  expect(await sent('', 'check Standard')).toEqual(['Standard terms']);
});
