// A model's answer is reused only on what it judged, and is not done while a dialog waits for an answer.
import { describe, expect, it } from 'vitest';
import { clicks, refOf, refusal, scene, step, table } from './scene.js';

const each = (items, render) => items.map(render).join('');
const refsOn = (prompt, pattern) =>
  prompt.split('\n').flatMap((line) => (pattern.test(line) && /ref=(e\d+)/.exec(line)?.[1]) || []);

/** Runs the call on each page, and gives for each whether the model was asked, and what the server got. */
async function days({ show, hits, asked }, pages, call) {
  const results = [];
  for (const html of pages) {
    await show(html);
    const before = asked.length;
    await call();
    results.push(`${asked.length > before ? 'asked' : 'free'} ${hits.splice(0)}`.trim());
  }
  return results;
}

describe('a pick that rests on a state', () => {
  const berths = (taken) =>
    `<p>${each(['North', 'South'], (name) => `<button ${name === taken ? 'disabled' : ''} onclick="hit('${name}')">${name}</button>`)}`;
  const firstFree =
    (pick) =>
    ({ prompt }) => ({ steps: [step(refsOn(prompt, /button(?!.*disabled)/)[0], { pick })] });

  it.each(['content', 'position'])('is judged again when that changes, if the model calls it %s', async (pick) => {
    const at = await scene('', { answer: firstFree(pick) });
    const pages = [berths('North'), berths('North'), berths()];
    expect(await days(at, pages, () => at.page.act('réserve un poste libre'))).toEqual([
      'asked South',
      'free South',
      'asked North',
    ]);
  });

  it('is not replayed by a task on another page, even if only a frame has changed', async () => {
    const at = await scene(
      { '/tide': 'Low', '/': `${berths('North')}<iframe src="/tide"></iframe>` },
      { answer: firstFree('content') },
    );
    const { page, site, hits } = at;
    const moor = (agent) => page.task('moor', agent, { url: site.url });
    await moor(() => page.act('take a free berth'));
    await moor();
    site.routes['/tide'] = 'High';
    expect((await refusal(moor())).code).toBe('diverged');
    Object.assign(site.routes, { '/tide': 'Low', '/': site.routes['/'].replace('disabled', '') });
    expect([(await refusal(moor())).code, hits]).toEqual(['diverged', ['South', 'South']]);
  });

  it('is judged again by observe and exists when an icon has moved', async () => {
    const boats = (leaking) =>
      `<table><tr><th>Boat<th>Hull<th></tr>${each(['Tern', 'Skua'], (name) => `<tr><td>${name}<td><img alt="${name === leaking ? 'leak' : 'sound'}" width="9" height="9"><td><button onclick="hit('${name}')">Dock</button>`)}</table>`;
    const answer = ({ prompt, system }) => {
      const ref = prompt.includes('"leak"') ? refOf(prompt, '"Dock"', '"leak"') : undefined;
      return system.includes('You list')
        ? { pick: 'label', actions: [{ ref, confidence: 0.9 }] }
        : { steps: [step(ref)] };
    };
    const at = await scene('', { answer });
    const { page } = at;
    const pages = [boats('Skua'), boats('Skua'), boats('Tern')];
    const docks = async () => page.act((await page.observe('what is taking water'))[0]);
    expect(await days(at, pages, docks)).toEqual(['asked Skua', 'free Skua', 'asked Tern']);
    await page.task('dock', docks);
    await at.show(boats('Skua'));
    expect([(await refusal(page.task('dock', {}))).code, at.hits.splice(0)]).toEqual(['diverged', ['Tern']]);
    const found = [];
    await days(at, [boats('Skua'), boats()], async () => found.push(await page.exists('whatever is taking water')));
    expect(found).toEqual([true, false]);
  });
});

describe('an answer for all of a kind', () => {
  it('is asked for again when another toggle needs it, and not when other data changes', async () => {
    const alerts = (on, news) =>
      `<p>${news}</p>${each(['Gale', 'Fog', 'Ice'], (name) => `<p><label><input type="checkbox" ${on.includes(name) ? 'checked' : ''} onchange="hit('${name}')">${name}</label>`)}`;
    const answer = ({ prompt }) => ({
      steps: refsOn(prompt, /\[checked/).map((ref) => step(ref, { action: 'uncheck' })),
    });
    const at = await scene('', { answer });
    const pages = [
      alerts('Fog', 'Calm'),
      alerts('Fog', 'Swell'),
      alerts('Gale Fog Ice', 'Calm'),
      alerts('Gale Ice', 'Rain'),
    ];
    expect(await days(at, pages, () => at.page.act('schalte jede Warnung ab'))).toEqual([
      'asked Fog',
      'free Fog',
      'asked Gale,Fog,Ice',
      'free Gale,Ice',
    ]);
  });

  it('follows the records of the day, where a record that is named stays free', async () => {
    const answer = ({ prompt }) => ({
      steps: (prompt.includes('rid of') ? [refOf(prompt, '"Delete"', '"Bo Lund"')] : refsOn(prompt, /"Delete"/)).map(
        (ref) => step(ref),
      ),
    });
    const at = await scene('', { answer });
    const pages = [['Bo Lund'], ['Bo Lund', 'Cy'], ['Di', 'Bo Lund', 'Ed']].map((names) => table(names));
    expect(await days(at, pages, () => at.page.act('empty the list'))).toEqual([
      'asked Delete Bo Lund',
      'asked Delete Bo Lund,Delete Cy',
      'asked Delete Di,Delete Bo Lund,Delete Ed',
    ]);
    const sources = await days(at, pages, () => at.page.act('get rid of Lund'));
    expect(sources).toEqual(['asked', 'free', 'free'].map((source) => `${source} Delete Bo Lund`));
  });
});

it.each([
  ['row', 2, (name) => `<table><tr><td>${name}<td>Moored<td><button onclick="hit('${name}')">Release</button></table>`],
  ['card', 3, (name) => `<div><b>${name}</b> <button onclick="hit('${name}')">Release</button></div>`],
])("binds a search's lone %s, and follows another value", async (_, questions, render) => {
  const search = (name) =>
    `<h1>Boats</h1><label>Find <input oninput="found.hidden = false"></label><section id="found" hidden>${render(name)}</section>`;
  const answer = (request) =>
    request.prompt.includes('Release')
      ? clicks('Release')(request)
      : { ...clicks('Find', '', { action: 'fill', value: '{{boat}}' })(request), more: true };
  const { page, show, hits, asked } = await scene(search('Tern II'), { answer });
  const release = (boat) => page.act('let {{boat}} sail', { variables: { boat } });
  await release('Tern');
  await show(search('Lantern'));
  expect((await refusal(release('Tern'))).code).toBe('owner_missing');
  await show(search('Skua II'));
  await release('Skua');
  expect([hits, asked.length]).toEqual([['Tern II', 'Skua II'], questions]);
});

it('stays free for other values of an element that a variable names', async () => {
  const crew = `<table><tr><th>No.<th>Name<th>Watch</tr>${each(['Ida', 'Jon'], (name, at) => `<tr><td>C${at}7<td><a href="#" onclick="hit(text)">${name}</a><td>${at} h`)}</table>`;
  const { page, hits, asked } = await scene(crew, { answer: clicks('"Ida"') });
  for (const who of ['Ida', 'Jon']) await page.act('look {{who}} up', { variables: { who } });
  expect([hits, asked.length]).toEqual([['Ida', 'Jon'], 1]);
});

describe('a dialog that the model did not foresee', () => {
  const OWN = `<button onclick="sure.showModal()">Scrap</button>
    <dialog id="sure">Really? <button onclick="hit('scrapped'); sure.close()">Scrap</button></dialog>`;
  const native = (question) => `<button onclick="confirm('${question}') && hit('scrapped')">Scrap</button>`;
  const answer = ({ prompt }) => {
    const isOpen = prompt.includes('The last step');
    return { steps: isOpen && prompt.includes('have a look') ? [] : [step(refsOn(prompt, /"Scrap"/).at(-1))] };
  };

  it('is shown to it, also when a remembered step meets it, and the whole is remembered', async () => {
    const at = await scene('', { answer });
    const pages = [`<button onclick="hit('scrapped')">Scrap</button>`, OWN, OWN];
    expect(await days(at, pages, () => at.page.act('be done with it'))).toEqual([
      'asked scrapped',
      'asked scrapped',
      'free scrapped',
    ]);
    expect(await days(at, [OWN, OWN], () => at.page.act('have a look at scrapping'))).toEqual(['asked', 'free']);
    expect(await days(at, [OWN], () => at.page.act('click the red thing'))).toEqual(['asked']);
  });

  it('may be a question inline or on a page of its own, but not one about something else', async () => {
    const question = `Scrap it for good? <button onclick="hit('scrapped'); this.remove()">Scrap</button>`;
    const routes = { '/ask': `<p>${question}`, '/help': '<p>Was this helpful? <button>Yes</button>' };
    const at = await scene(routes, { answer });
    const inline = `<button onclick="ask.hidden = false">Scrap</button><p id="ask" hidden>${question}`;
    for (const [instruction, html] of [
      ['be done with it', inline],
      ['get rid of it', '<a href="/ask">Scrap</a>'],
    ])
      expect(await days(at, [html, html], () => at.page.act(instruction))).toEqual(['asked scrapped', 'free scrapped']);
    const before = at.asked.length;
    await days(at, ['<a href="/help">Scrap</a>'], () => at.page.act('read about it'));
    expect(at.asked.length).toBe(before + 1);
  });

  it("is accepted if it is the browser's, and from then on only with that question", async () => {
    const at = await scene('', { answer });
    const pages = [native('Scrap it?'), native('Scrap it?')];
    expect(await days(at, pages, () => at.page.act('be done with it'))).toEqual(['asked scrapped', 'free scrapped']);
    expect(await days(at, pages, () => at.page.act('have a look at scrapping'))).toEqual(['asked', 'free']);
    const frozen = await at.open({ mode: 'frozen' });
    await frozen.show(native('Scrap the whole fleet?'));
    expect([(await refusal(frozen.page.act('be done with it'))).code, at.hits]).toEqual(['no_effect', []]);
  });
});
