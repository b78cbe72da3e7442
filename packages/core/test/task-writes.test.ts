// A replay's writes are compared with the recorded ones before they leave.
import { describe, expect, it } from 'vitest';
import { secret } from '../src/index.js';
import { refusal, scene } from './scene.js';
import { acts, playwright, record, replay, unwanted } from './task-scene.js';

const ANN = { variables: { name: 'Ann Lee', note: 'first note' } };
const BOB = { variables: { name: 'Bob Ray', note: 'second note' } };
const IDS = { 'Ann Lee': 1, 'Bob Ray': 2, 'Cy Fox': 3 };

/** A site that lists the writes that it gets. `page` is given the code that tampers with them. */
async function shop(page) {
  const got = [];
  const save = ({ request, response, body }) => {
    got.push(`${request.url} ${body}`.trim());
    response.setHeader('content-type', 'text/html').end('<p>Done</p>');
  };
  const paths = ['/save', '/other', ...['1', '2', '3', 'alee', 'bray'].map((id) => `/people/${id}/notes`)];
  const at = await scene({ '/': page(''), ...Object.fromEntries(paths.map((path) => [path, save])) });
  const stopped = async (tampering, options = BOB) => {
    at.site.routes['/'] = page(tampering);
    got.length = 0;
    const error = await refusal(replay(at, options));
    expect([error.code, error.facts.reason, error.wrote, got]).toEqual(['diverged', 'write_mismatch', 'no', []]);
    return error;
  };
  const sent = async (tampering, options = BOB) => {
    at.site.routes['/'] = page(tampering);
    got.length = 0;
    await replay(at, options);
    return got;
  };
  return { ...at, stopped, sent };
}

const post = `const post = (url, body) => fetch(url, { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) });`;
const rows = (cells) =>
  `<table>${Object.entries(IDS)
    .map(([name, id]) => `<tr data-id="${id}"><td>${name}<td>${cells(id, name)}`)
    .join('')}</table>`;

describe('a JSON write', () => {
  const page = (
    tampering,
  ) => `<label>Note <input id="note"></label><label>Owner <input name="owner" value="Support desk"></label>
    <label>Plan <select id="plan"><option value="7">Free<option value="8">Pro</select></label>
    ${rows(() => '<button onclick="send(this)">Add</button>')}
    <script>${post} function send(button) {
      const write = { id: Number(button.closest('tr').dataset.id), note: note.value, plan: plan.value, owner: document.querySelector('[name=owner]').value, at: Date.now() };
      let url = '/save'; ${tampering}; post(url, write); }</script>`;
  const agents = {
    Playwright: playwright(async (tab) => {
      await tab.getByLabel('Note').fill('first note');
      await tab.getByLabel('Plan').selectOption('Pro');
      await tab.getByRole('row', { name: 'Ann Lee' }).getByText('Add').click();
    }),
    act: acts('type {{note}} in Note', "select 'Pro' in Plan", 'click Add in the {{name}} row'),
  };

  it.each(Object.keys(agents))('that %s recorded must hold today’s record, values and choices', async (who) => {
    const at = await shop(page);
    await record(at, agents[who], ANN);
    expect(await at.sent('write.extra = 1; delete write.at')).toEqual([
      '/save {"id":2,"note":"second note","plan":"8","owner":"Support desk","extra":1}',
    ]);
    const { message, facts } = await at.stopped('write.id = 1');
    expect(message).toContain('step 3');
    expect(message).toContain('POST /save with "1" in "id" in place of "2"');
    expect(facts).toMatchObject({ step: 3, field: 'id', expected: ['2'], sent: ['1'] });
    expect((await at.stopped(`write.note = 'first note'`)).facts.field).toBe('note');
    expect((await at.stopped(`write.plan = '7'`)).facts.field).toBe('plan');
    expect((await at.stopped(`write.owner = 'Nobody'`)).facts.field).toBe('owner');
  });

  it('that was stopped is not sent by the page’s retry', async () => {
    const at = await shop(page);
    await record(at, agents.act, ANN);
    await at.stopped('write.id = 1; setInterval(post, 400, url, write)');
    await new Promise((resolve) => setTimeout(resolve, 600));
    expect([at.page.url(), at.hits]).toEqual(['about:blank', []]);
  });

  it('may rename a field, but not lose it, go elsewhere or come twice', async () => {
    const at = await shop(page);
    await record(at, agents.act, ANN);
    expect(await at.sent('write.text = write.note; delete write.note')).toHaveLength(1);
    expect((await at.stopped('delete write.note')).message).toContain('without "second note"');
    expect((await at.stopped(`url = '/other'`)).message).toContain('POST /other, which the recording did not');
    await expect(at.sent('post(url, write)')).rejects.toMatchObject({
      wrote: 'yes',
      facts: { reason: 'write_mismatch' },
    });
    const [{ writes }] = (await at.entries()).find(({ key }) => key.kind === 'task').value.traces;
    expect(writes).toHaveLength(1);
    expect(JSON.stringify(writes)).not.toMatch(/first note|Support desk|owner|Ann/);
  });
});

it('a record’s name in the path is checked, and is no part of the endpoint', async () => {
  const slugs = { 1: 'alee', 2: 'bray', 3: 'cfox' };
  const at = await shop(
    (tampering) =>
      `${rows((id) => `<button value="${slugs[id]}" onclick="let id = this.value; ${tampering}; post('/people/' + id + '/notes', '')">Nudge</button>`)}<script>${post}</script>`,
  );
  await record(at, acts('click Nudge in the {{name}} row'), { variables: { name: 'Ann Lee' } });
  const options = { variables: { name: 'Bob Ray' } };
  expect(await at.sent('', options)).toEqual(['/people/bray/notes']);
  expect((await at.stopped(`id = 'alee'`, options)).facts).toMatchObject({ field: 'path[2]', sent: ['alee'] });
});

describe('a form', () => {
  const page = (tampering) => `<form method="post" action="/save" id="form"><input type="hidden" name="id" value="41">
    <input type="hidden" name="token" value="t${Math.random()}"><input type="hidden" name="slug">
    <label>Note <textarea name="line-${tampering.length}-note"></textarea></label><label>Password <input name="pw" type="password"></label>
    <label><input type="checkbox" name="insured" checked> Insured</label><button>Save</button></form><script>const fields = form.elements; ${tampering}</script>`;
  const onSubmit = (code) => `form.onsubmit = () => { ${code} }`;
  const agent = acts('type {{note}} in Note', 'type {{pw}} in Password', 'click Save');
  const given = (note) => ({ variables: { note, pw: secret('hunter-two') } });

  it('sends what its controls held, and an error shows no secret', async () => {
    const at = await shop(page);
    await record(at, agent, given('first'));
    const options = given('two\nlines');
    expect(await at.sent(onSubmit(`fields.slug.value = 'made-late'`), options)).toHaveLength(1);
    expect((await at.stopped(onSubmit('fields.id.value = 42'), options)).facts.field).toBe('id');
    expect((await at.stopped(onSubmit(`fields[3].value += ' more'`), options)).facts.field).toMatch(/^line-\d+-note$/);
    const error = await at.stopped(onSubmit(`fields.pw.value = 'other-secret'`), options);
    expect(error.facts.field).toBe('pw');
    expect(JSON.stringify([error.message, error.facts])).not.toMatch(/hunter|other-secret/);
  });

  it('has its untouched boxes as recorded, until a demonstration shows that they may differ', async () => {
    const at = await shop(page);
    await record(at, agent, given('first'));
    const unticked = 'fields.insured.checked = false';
    expect((await at.stopped(unticked, given('second'))).message).toContain('the "Insured" box is empty');
    await record(at, agent, given('second'));
    expect(await at.sent('', given('third'))).toEqual([expect.stringContaining('insured=on')]);
    expect(await at.sent(unticked, given('third'))).toEqual([expect.not.stringContaining('insured')]);
  });
});

it('a selection is exactly what the steps selected, whatever a demonstration shows', async () => {
  const at = await shop(
    (tampering) => `${rows((id) => `<input type="checkbox" id="box${id}" value="${id}">`)}
      <button onclick="post('/save', { ids: [...document.querySelectorAll(':checked')].map((box) => box.value).concat(more), page: 1 })">Archive</button>
      <script>${post} let more = []; ${tampering}</script>`,
  );
  const agent = acts('check the checkbox in the {{name}} row', 'click Archive');
  const options = { variables: { name: 'Bob Ray' } };
  await record(at, agent, { variables: { name: 'Ann Lee' } });
  expect(await at.sent('', options)).toEqual(['/save {"ids":["2"],"page":1}']);
  expect((await at.stopped(`more = ['3']`, options)).facts).toMatchObject({ expected: ['2'], sent: ['2', '3'] });
  expect((await at.stopped('box3.checked = true', options)).message).toContain('"Cy Fox" is ticked');
  await record(at, agent, options);
  await at.stopped('box3.checked = true', options);
});

it('a column of data is no part of the selection beside it, and one demonstration shows that it is none itself', async () => {
  const at = await shop(
    (tampering) => `<form method="post" action="/save">
      ${rows((id) => `<input type="checkbox" class="pick" name="ids" value="${id}"><td><input type="checkbox" id="on${id}" aria-label="Active" name="row-${id}-on">`)}
      <button>Apply</button></form><script>${tampering}</script>`,
  );
  const ticks = (box, name) =>
    playwright(async (tab) => {
      await tab.getByRole('row', { name }).locator(box).check();
      await Promise.all([tab.waitForURL('**/save'), tab.getByText('Apply').click()]);
    });
  const [ann, bob] = ['Ann Lee', 'Bob Ray'].map((name) => ({ variables: { name } }));
  await record(at, ticks('.pick', 'Ann Lee'), ann);
  expect(await at.sent('on3.checked = true', bob)).toEqual(['/save ids=2&row-3-on=on']);

  await at.engram.memory.forget({ all: true });
  at.site.routes['/'] = at.site.routes['/'].replace('on3.checked = true', '');
  await record(at, ticks('[id^=on]', 'Ann Lee'), ann);
  expect((await at.stopped('on3.checked = true', bob)).message).toContain('the "row-3-on" box for "Cy Fox" is ticked');
  await record(at, ticks('[id^=on]', 'Bob Ray'), bob);
  expect(await at.sent('on2.checked = true', ann)).toEqual(['/save row-1-on=on&row-2-on=on']);
});

it('lets no agent start again after a link that was confirmed, since that GET may have changed something', async () => {
  const html = (last) =>
    `<a href="/?delete=7" onclick="return confirm('Delete it?')">Delete</a><button onclick="hit('left')">${last}</button>`;
  const at = await scene(html('Leave'));
  const agent = playwright(async (page) => {
    page.once('dialog', (dialog) => dialog.accept());
    await Promise.all([page.waitForNavigation(), page.getByText('Delete').click()]);
    await page.getByText('Leave').click();
  });
  await record(at, agent);
  at.site.routes['/'] = html('Stay');
  const error = await refusal(at.page.task('the task', unwanted, { url: at.site.url }));
  expect([error.code, error.wrote]).toEqual(['diverged', 'maybe']);
});

it('stops a draft that the agent had outrun, and goes on to the write that holds the text', async () => {
  const page = (tampering) => `<label>Note <input id="note"></label><button onclick="send()">Add</button>
    <script>${post} let send = () => post('/save', { note: note.value }); ${tampering}</script>`;
  const at = await shop(page);
  await record(at, acts('type {{note}} in Note', 'click Add'), { variables: { note: 'first note' } });
  const options = { variables: { note: 'second note' } };
  for (const path of ['/other', '/save']) {
    const drafts = `note.oninput = () => post('${path}', { draft: true }).catch(() => {})`;
    expect(await at.sent(drafts, options)).toEqual(['/save {"note":"second note"}']);
    // The draft does not stand in for the write.
    await expect(at.sent(`${drafts}; send = () => {}`, options)).rejects.toThrow('did not send POST /save');
  }
});

it('neither needs nor minds what a page sends as its form leaves', async () => {
  const page = (script) =>
    `<form method="post" action="/save"><label>Note <input name="note"></label><button>Add</button></form><script>${script}</script>`;
  const dropsDraft = `onpagehide = () => fetch('/other', { method: 'POST', body: 'draft', keepalive: true })`;
  for (const [recorded, today] of [
    [dropsDraft, ''],
    ['', dropsDraft],
  ]) {
    const at = await shop(page);
    at.site.routes['/'] = page(recorded);
    await record(at, acts('type {{note}} in Note', 'click Add'), { variables: { note: 'first note' } });
    expect(await at.sent(today, { variables: { note: 'second note' } })).toEqual(['/save note=second+note']);
  }
});
