// What a warm step sends, and how often it waits for the browser in between.
import { expect, it, onTestFinished, vi } from 'vitest';
import { Session } from '../../cdp/src/protocol/session.js';
import { BRIEFLY, refusal, scene } from './scene.js';

/** A document's first search also counts its shadow roots. */
const FIRST_FIND = ['DOM.enable', 'DOM.performSearch', 'DOM.disable', 'Runtime.evaluate', 'find'];

/** The commands of `work`, by round trip. A command starts a new trip if it is sent after a reply from the last. */
async function tripsOf(work) {
  const trips = [];
  let answered = 0;
  const { send } = Session.prototype;
  const spy = vi.spyOn(Session.prototype, 'send').mockImplementation(function (method, params) {
    const name = /\.call\("(\w+)"/.exec(params?.expression)?.[1] ?? params?.type ?? method;
    const reply = send.call(this, method, params);
    // A timer sends this when the machine is slow, and nothing waits for it.
    if (name === 'noMoreInput') return reply;
    const trip = answered;
    trips[trip] = [...(trips[trip] ?? []), name];
    return reply.finally(() => {
      answered = Math.max(answered, trip + 1);
    });
  });
  onTestFinished(() => spy.mockRestore());
  return { ...(await work()), trips };
}

it('opens a closed shadow root in one step, and not again in the next', async () => {
  const { page, site } = await scene(`<button onclick="document.title += '+'">Save</button><div id="host"></div>
    <script>host.attachShadow({ mode: 'closed' }).innerHTML = '<p>Chat</p>'</script>`);
  await page.act('click Save');
  await page.goto(site.url);
  await page.act('click Save');
  const { trips } = await tripsOf(() => page.act('click Save'));
  expect(trips.flat()).not.toContain('DOM.performSearch');
  expect(await page.title()).toBe('++');
});

it.each([
  ['click Save', ['mouseMoved', 'mousePressed', 'mouseReleased', 'finishGesture'], 'Saved'],
  ["type 'Ada' in Name", ['Input.insertText', 'finishGesture'], 'Ada'],
  ["type 'Oslo' in City", ['Input.insertText', 'keyDown', 'keyUp', 'finishGesture'], 'Oslo'],
])('waits on two round trips to %s', async (instruction, second, title) => {
  const { page, site } = await scene(`<label>Name <input oninput="document.title = value"></label>
    <label onkeyup="document.title = event.target.value">City <input></label>
    <button onclick="document.title = 'Saved'">Save</button>`);
  await page.act(instruction);
  await page.goto(site.url);
  await page.exists('the Save button');
  expect(await tripsOf(() => page.act(instruction))).toMatchObject({ source: 'memory', trips: [FIRST_FIND, second] });
  expect(await page.title()).toBe(title);
});

it('sees a duplicate in a closed root that HTML declares, with no trip of its own', async () => {
  const save = `<button onclick="hit('saved')">Save</button>`;
  const { page, show, hits } = await scene(save);
  await page.act('click Save');
  await show(save);
  const { trips } = await tripsOf(() => page.act('click Save'));
  expect(trips).toEqual([FIRST_FIND, expect.anything()]);
  await show(`${save}<div><template shadowrootmode="closed">${save}</template></div>`);
  expect([(await refusal(page.act('click Save', BRIEFLY))).code, hits]).toEqual(['ambiguous', ['saved', 'saved']]);
});
