// An owner whose name holds something that elsewhere changes by itself.
import { expect, it } from 'vitest';
import { BRIEFLY, clicks, refusal, scene } from './scene.js';
import { playwright, record, replay } from './task-scene.js';

const book = (name) => `<p>Harbour to Quarry</p><button onclick="hit('${name}')">Book</button>`;
const section = (name) => `<section><h2>${name}</h2>${book(name)}</section>`;
const headline = (name) => `<h1>${name}</h1>${book(name)}`;
const fieldset = (name) => `<fieldset><legend>${name}</legend>${book(name)}</fieldset>`;
const dialog = (name) => `<dialog open aria-label="${name}">${book(name)}</dialog>`;
const frame = (name) =>
  `<iframe title="${name}" srcdoc="${book(name).replace('hit', 'parent.eval(`hit`)').replaceAll('"', '&quot;')}"></iframe>`;
const button = (name) => `<button onclick="hit('${name}')">${name}</button>`;

it.each([
  [
    [section, "click Book in the 'Departure 10:30' section", 'Departure 10:30', 'Departure 11:45'],
    [section, 'click Book in the Ferry 10:30 section', 'Ferry 10:30', 'Ferry 11:45'],
    [section, 'click Book in the Yesterday section', 'Yesterday', '2 days ago'],
    [section, 'click Book in the Deck (2) section', 'Deck (2)', 'Deck (3)'],
    [section, 'reserve the 10:30 sailing', 'Sailing 10:30', 'Sailing 11:45'],
  ],
  [
    [headline, "click Book in 'Tour 9:00 am'", 'Tour 9:00 am', 'Tour 9:00 pm'],
    [fieldset, 'click Book in the Slot 10:30 section', 'Slot 10:30', 'Slot 11:45'],
    [dialog, "click Book in the 'Bus 10:30' dialog", 'Bus 10:30', 'Bus 11:45'],
    [frame, "click Book in the 'Tram 10:30' frame", 'Tram 10:30', 'Tram 11:45'],
    [button, 'click Train 10:30', 'Train 10:30', 'Train 11:45'],
  ],
])('never takes another for the one that was named (%#)', async (...cases) => {
  const { page, hits, show } = await scene({}, { answer: clicks('button') });
  for (const [draw, instruction, named, other] of cases) {
    await show(draw(named));
    await page.act(instruction);
    await show(draw(other));
    await refusal(page.act(instruction, BRIEFLY));
    expect(hits.splice(0)).toEqual([named]);
  }
});

it('lets a time change that nobody gave, and binds one that a later value gives', async () => {
  const { page, hits, show } = await scene(section('Queue 10:30'));
  const bookIn = (name, options) => page.act('click Book in the {{name}} section', { variables: { name }, ...options });
  await bookIn('Queue');
  await show(section('Queue 10:31'));
  expect((await bookIn('Queue')).source).toBe('memory');
  await refusal(bookIn('Queue 10:30', BRIEFLY));
  expect(hits).toEqual(['Queue 10:30', 'Queue 10:31']);
});

it('replays a task in the section that only its time told from the others', async () => {
  const board = (...times) => times.map((time) => `<h2>Departure ${time}</h2>${book(time)}`).join('');
  const stage = await scene(board('10:30', '11:45'));
  await record(
    stage,
    playwright((tab) => Promise.all([tab.waitForResponse('**/hit'), tab.getByText('Book').first().click()])),
  );
  stage.site.routes['/'] = board('09:15', '10:30');
  expect(await replay(stage)).toEqual(['10:30']);
  stage.site.routes['/'] = board('11:45', '13:00');
  await refusal(replay(stage, BRIEFLY));
  expect(stage.hits).toEqual([]);
});
