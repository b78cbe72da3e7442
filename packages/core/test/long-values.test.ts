// Values far longer than anyone would type. These run on both drivers.
import { hostOf } from '@engram/core/host';
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';
import { acts, record, replay } from './task-scene.js';

const SEND = 'type {{body}} in Body, then click Save';
/** What is saved is what the page's listener heard. */
const form = (field) => `<form oninput="window.heard = event.target.value ?? event.target.innerText">${field}</form>
  <button onclick="hit(window.heard).then((reply) => said.textContent = 'Saved ' + window.heard)">Save</button><p id="said"></p>`;
const letter = (name) => `${`Dear ${name}, your contract 4471 renews soon. `.repeat(900)}Bye`;

it('types many lines, or refuses at once', async () => {
  const { page, hits, show } = await scene({});
  const rows = 'a,b,lorem ipsum 123\n'.repeat(10_000);
  const send = (body) => page.act(SEND, { variables: { body }, timeoutMs: 15_000 });
  await show(form('<textarea aria-label="Body">Old</textarea>'));
  for (const body of [`${rows}end`, rows.replaceAll('\n', '\r\n')]) {
    await send(body);
    expect(hits.splice(0).map((got) => got === body.replaceAll('\r', ''))).toEqual([true]);
  }
  for (const field of [
    '<div contenteditable role="textbox" aria-label="Body"></div>',
    '<textarea aria-label="Body" maxlength="190000"></textarea>',
  ]) {
    await show(form(field));
    expect(await refusal(send(rows))).toMatchObject({ code: 'no_effect', wrote: 'no' });
  }
  expect(hits).toEqual([]);
});

it('learns, records and replays with a long value', async () => {
  const stage = await scene(form('<input aria-label="Body" onkeydown="void 0">'));
  const { page, hits, show } = stage;
  await page.act(SEND, { variables: { body: letter('Ann') } });
  expect(hits.splice(0)).toEqual([letter('Ann')]);
  const given = (name) => ({ variables: { body: letter(name) }, expect: { text: 'Saved {{body}}' } });
  expect(await record(stage, acts(SEND), given('Bob'))).toEqual([letter('Bob')]);
  expect(await replay(stage, given('Eve'))).toEqual([letter('Eve')]);

  await show(`<input type="password" value="${letter('Pat')}"><p>${letter('Pat')}</p>
    <ul><li>${letter('Ann')} <button onclick="hit(1)">Open</button><li>${letter('Bob')} <button onclick="hit(2)">Open</button></ul>`);
  expect(await page.outline()).not.toContain('Dear Pat');
  await page.act('click Open in the {{row}} row', { variables: { row: letter('Bob') } });
  expect(hits).toEqual(['2']);
});

it('says that it wrote when it fails unexpectedly afterwards', async () => {
  const { page, hits } = await scene(`<button onclick="hit('saved')">Save</button>`);
  hostOf(page).host.settings.memory.learn = () => Promise.reject(new TypeError('broken'));
  expect(await refusal(page.act('click Save'))).toMatchObject({
    code: 'internal',
    wrote: 'yes',
    done: [{ action: 'click' }],
  });
  expect(hits).toEqual(['saved']);
});
