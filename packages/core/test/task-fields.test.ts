// Runs of fields on pages that answer them: by saving, fetching, asking, or changing what was entered.
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { refusal, scene } from './scene.js';
import { acts, dryRun, playwright, record, replay } from './task-scene.js';

const FIRST = { variables: { zip: '10115', city: 'Mitte' } };
const SECOND = { variables: { zip: '80331', city: 'Altstadt' } };
const FIELDS = '<label>Zip <input id="zip" value="00000"></label><label>City <input id="city" value="Old"></label>';

const form = (script = '', more = '', sent = `zip.value + ' ' + city.value`) =>
  `<form onsubmit="event.preventDefault(); hit(${sent})">${more}${FIELDS}<button>Save</button></form><script>${script}</script>`;

async function fill(page, pauseMs = 0) {
  await page.getByLabel('Zip').fill(FIRST.variables.zip);
  await page.waitForTimeout(pauseMs);
  await page.getByLabel('City').fill(FIRST.variables.city);
}

const saves = (pauseMs = 0) =>
  playwright(async (page) => {
    await fill(page, pauseMs);
    await page.getByText('Save').click();
  });

const AGENTS = {
  Playwright: saves(),
  act: acts('type {{zip}} in Zip', 'type {{city}} in City', 'click Save'),
};

const broken = ({ response }) => {
  response.writeHead(500).end();
};

describe('a field that the page changes', () => {
  it('is filled again if a debounce overwrote it, which the agent had waited for', async () => {
    const at = await scene(form(`zip.oninput = () => setTimeout(() => (city.value = 'Guess'), 300)`));
    expect(await record(at, saves(600), FIRST)).toEqual(['10115 Mitte']);
    expect(await replay(at, SECOND)).toEqual(['80331 Altstadt']);
  });

  describe.each(Object.keys(AGENTS))('in a task recorded with %s', (who) => {
    it.each([
      ['puts back', 'Zip', `zip.onblur = () => (zip.value = '00000')`],
      ['cuts short', 'City', 'city.onblur = () => (city.value = city.value.slice(0, 5))'],
    ])('is not sent if the page %s the %s field on blur', async (_, name, script) => {
      const at = await scene(form());
      await record(at, AGENTS[who], FIRST);
      at.site.routes['/'] = form(script);
      const error = await refusal(replay(at, SECOND));
      expect([error.code, error.wrote, at.hits]).toEqual(['diverged', 'no', []]);
      expect(error.message).toContain(`the "${name}" field`);
    });

    it('is sent as the page rewords it, if it did so at the recording', async () => {
      const at = await scene(
        form(`city.onblur = () => (city.value += ', DE'); zip.onblur = () => (zip.value = 'D' + zip.value)`),
      );
      await record(at, AGENTS[who], FIRST);
      expect(await replay(at, SECOND)).toEqual(['D80331 Altstadt, DE']);
    });
  });

  it.each([
    [
      'Playwright',
      playwright(async (page) => {
        await page.getByLabel('Size').selectOption('Large');
        await page.getByLabel('Gift').check();
        await fill(page);
        await page.keyboard.press('Enter');
      }),
    ],
    [
      'act',
      acts("select 'Large' in Size", 'check Gift', 'type {{zip}} in Zip', 'type {{city}} in City', 'press Enter'),
    ],
  ])('is set again if it is a choice of %s that a later field reset', async (_, agent) => {
    const at = await scene(
      form(
        `zip.oninput = () => { if (zip.value === '80331') [pack.selectedIndex, gift.checked] = [0, false]; }`,
        '<label>Size <select id="pack"><option>Small<option>Large</select></label><label><input type="checkbox" id="gift"> Gift</label>',
        '[pack.value, gift.checked, zip.value].join()',
      ),
    );
    await record(at, agent, FIRST);
    expect(await replay(at, SECOND)).toEqual(['Large,true,80331']);
  });
});

describe('a field that the page puts back on blur', () => {
  const PUTS_BACK = `zip.onblur = () => (zip.value = '00000')`;

  it('is not sent by a button that the agent clicked by script', async () => {
    const at = await scene(form());
    const agent = playwright(async (page) => {
      await fill(page);
      await page.getByText('Save').evaluate((button) => button.click());
    });
    await record(at, agent, FIRST);
    at.site.routes['/'] = form(PUTS_BACK);
    expect([(await refusal(replay(at, SECOND))).wrote, at.hits]).toEqual(['no', []]);
  });

  it('is not sent by a button outside its frame', async () => {
    const at = await scene({
      '/': `<iframe src="/fields" title="Address"></iframe><button onclick="hit(frames[0].zip.value)">Save</button>`,
      '/fields': FIELDS,
    });
    const agent = playwright(async (page) => {
      await page.frameLocator('iframe').getByLabel('Zip').fill('10115');
      await page.getByText('Save').click();
    });
    const options = { variables: { zip: '80331' } };
    await record(at, agent, { variables: { zip: '10115' } });
    expect(await replay(at, options)).toEqual(['80331']);
    at.site.routes['/fields'] = `${FIELDS}<script>${PUTS_BACK}</script>`;
    expect([(await refusal(replay(at, options))).wrote, at.hits]).toEqual(['no', []]);
  });
});

describe('what a page does as a field loses the focus', () => {
  it('is replayed, down to the last field, though the agent moved the focus by script', async () => {
    const at = await scene(`${FIELDS}<script>onchange = ({ target }) => hit(target.value)</script>`);
    const agent = playwright(async (page) => {
      await fill(page);
      await page.getByLabel('City').blur();
    });
    expect(await record(at, agent, FIRST)).toEqual(['10115', 'Mitte']);
    expect(await dryRun(at, SECOND.variables)).toHaveLength(3);
    expect(await replay(at, SECOND)).toEqual(['80331', 'Altstadt']);
  });

  it.each([
    [
      'Playwright',
      playwright(async (page) => {
        await fill(page);
        await page.getByLabel('Street').fill('Elm Road');
        await page.getByText('Profile').click();
      }),
    ],
    ['act', acts('type {{zip}} in Zip', 'type {{city}} in City', "type 'Elm Road' in Street", 'press Tab')],
  ])('fails a task of %s if it is a save that the server refuses', async (_, agent) => {
    const at = await scene({
      '/': `<h1>Profile</h1>${FIELDS}<label>Street <input></label><script>onchange = () => fetch('/set', { method: 'POST' })</script>`,
      '/set': '',
    });
    await record(at, agent, FIRST);
    let count = 0;
    at.site.routes['/set'] = (visit) => (++count === 2 ? broken(visit) : '');
    expect((await refusal(replay(at, SECOND))).message).toContain('answered POST /set with 500');
  });

  it('gets its recorded answer if it is a question', async () => {
    const at = await scene(form(`zip.onchange = () => confirm('Change the zip?') || (zip.value = '')`));
    const agent = playwright(async (page) => {
      page.on('dialog', (dialog) => dialog.accept());
      await fill(page);
      await page.getByText('Save').click();
    });
    await record(at, agent, FIRST);
    expect(await replay(at, SECOND)).toEqual(['80331 Altstadt']);
  });
});

describe('data that a field fetches', () => {
  const lookup = form(
    `let depot = 'none'; zip.oninput = () => fetch('/depot').then((reply) => reply.text()).then(() => (depot = zip.value))`,
    '',
    'depot',
  );

  it('is waited for, however slow', async () => {
    const at = await scene({ '/': lookup, '/depot': '' });
    await record(at, saves(300), FIRST);
    at.site.routes['/depot'] = () => delay(4500, '');
    expect(await replay(at, { ...SECOND, timeoutMs: 15_000 })).toEqual(['80331']);
  });

  it.each([
    ['fails', broken, 'answered GET /depot with 500'],
    ['never comes', () => {}, 'the server has not answered'],
  ])('stops the replay if it %s', async (_, route, reason) => {
    const at = await scene({ '/': lookup, '/depot': '' });
    await record(at, saves(300), FIRST);
    at.site.routes['/depot'] = route;
    const error = await refusal(replay(at, { ...SECOND, timeoutMs: 2500 }));
    expect([error.message, at.hits]).toEqual([expect.stringContaining(reason), []]);
  });

  it('is not waited for to the end if it is a long poll', async () => {
    let count = 0;
    const at = await scene({
      '/': form(
        `zip.onfocus = zip.oninput = () => { zip.onfocus = zip.oninput = null; setTimeout(async () => { for (;;) await fetch('/news'); }, 100); }`,
      ),
      '/news': () => (count++ === 0 ? '' : undefined),
    });
    await record(at, saves(500), FIRST);
    expect(await replay(at, SECOND)).toEqual(['80331 Altstadt']);
  });
});

describe('what a step hands on after a delay', () => {
  const SAVE = `<button onclick="hit(got)">Save</button><script>let got = 'nothing'</script>`;
  const thenSaves = (script) =>
    playwright(async (page) => {
      await script(page);
      await page.waitForTimeout(800);
      await page.getByText('Save').click();
    });
  const [first, second] = [{ variables: { zip: '10115' } }, { variables: { zip: '80331' } }];

  it('is waited for if it is the options of the next dropdown', async () => {
    const at = await scene(`<label>Zip <select id="zip"><option>00000<option>10115<option>80331</select></label>
      <label>Depot <select id="depot"><option>South<option value="00000">North</select></label>
      <button onclick="hit(depot.value)">Save</button><script>
      zip.onchange = () => setTimeout(() => (depot.innerHTML = '<option>South<option value=' + zip.value + '>North'), 400)</script>`);
    const agent = thenSaves(async (page) => {
      await page.getByLabel('Zip').selectOption('10115');
      await page.waitForTimeout(800);
      await page.getByLabel('Depot').selectOption('North');
    });
    await record(at, agent, first);
    expect(await replay(at, second)).toEqual(['80331']);
  });

  it("is waited for if it is a frame's message", async () => {
    const at = await scene({
      '/': ({ url }) =>
        `<iframe title="Address" src="//localhost:${url.port}/fields"></iframe>${SAVE}<script>onmessage = ({ data }) => (got = data)</script>`,
      '/fields': `${FIELDS}<script>zip.oninput = () => setTimeout(() => parent.postMessage(zip.value, '*'), 400)</script>`,
    });
    await record(
      at,
      thenSaves((page) => page.frameLocator('iframe').getByLabel('Zip').fill('10115')),
      first,
    );
    expect(await replay(at, second)).toEqual(['80331']);
  });

  it("is waited for if it is a popup's choice", async () => {
    const at = await scene({
      '/': `<button onclick="window.open('/pick')">Choose</button>${SAVE}<script>onmessage = ({ data }) => setTimeout(() => (got = data), 400)</script>`,
      '/pick': `<button>10115</button><button>80331</button><script>onclick = ({ target }) => { opener.postMessage(target.textContent); window.close(); }</script>`,
    });
    const agent = thenSaves(async (page) => {
      const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Choose').click()]);
      // The popup may close before the click has been acknowledged.
      await Promise.allSettled([popup.getByText('10115').click()]);
    });
    await record(at, agent, first);
    expect(await replay(at, second)).toEqual(['80331']);
  });
});

it('types into no other row of a table that sorts itself in place at each input', async () => {
  const at =
    await scene(`<table><tr><th>Item<th>Count</tr>${'<tr><td></td><td><input aria-label="Count"></td></tr>'.repeat(3)}</table>
    <button onclick="hit(rows.join(' '))">Save</button><script>
    const rows = [['Apples', 100], ['Pears', 20], ['Plums', 30]];
    const fields = [...document.querySelectorAll('input')];
    const draw = () => rows.sort((a, b) => a[1] - b[1]).forEach(([name, count], index) => {
      fields[index].value = count;
      fields[index].parentElement.previousSibling.textContent = name;
    });
    oninput = ({ target }) => { rows[fields.indexOf(target)][1] = target.value; draw(); };
    draw()</script>`);
  const agent = playwright(async (page) => {
    await page.getByRole('row', { name: 'Pears' }).getByLabel('Count').fill('25');
    await page.getByText('Save').click();
  });
  await record(at, agent, { variables: { count: 25 } });
  expect(await replay(at, { variables: { count: 999 } })).toEqual(['Plums,30 Apples,100 Pears,999']);
});

it('says that nothing was written when a value does not fit its field', async () => {
  const at = await scene(form('zip.maxLength = 5'));
  await record(at, saves(), FIRST);
  const error = await refusal(replay(at, { variables: { zip: '1234567', city: 'Altstadt' } }));
  expect([error.wrote, error.message]).toEqual(['no', expect.stringContaining('Nothing was changed')]);
});

describe('a field that the page empties before the next element has come', () => {
  /** The list shows only what was typed. `upset` runs once, just after the first input. */
  const finder = (type, upset = '') => `<input id="q" type="${type}" aria-label="Find"><div id="list"></div><script>
    let isFirst = true;
    const draw = () => (list.innerHTML = q.value && '<button onclick="hit(this.textContent)">' + q.value + '</button>');
    q.oninput = () => { setTimeout(draw, 150); if (isFirst) setTimeout(() => { ${upset} }, 80); isFirst = false; };</script>`;
  const opens = playwright(async (page) => {
    await page.waitForResponse('**/state');
    await page.getByLabel('Find').fill('Oslo');
    await Promise.all([page.waitForResponse('**/hit'), page.getByRole('button').click()]);
  });
  const saves = (what) => `fetch('/state', { method: 'POST', body: ${what} })`;
  const replayed = async (type, upset) => {
    // A write that the recording did not have would be stopped.
    const at = await scene(
      `${finder(type)}<script>const poll = setInterval(() => ${saves("''")}, 200); q.onfocus = () => clearInterval(poll)</script>`,
    );
    await record(at, opens, { variables: { city: 'Oslo' } });
    at.site.routes['/'] = finder(type, upset);
    return replay(at, { variables: { city: 'Rome' }, timeoutMs: 4000 }).catch(({ code }) => [code, ...at.hits]);
  };

  it('is filled again, and a search box even if the page has saved something of its own', async () => {
    expect(await replayed('text', "q.value = ''")).toEqual(['Rome']);
    expect(await replayed('search', `${saves("'layout'")}; q.value = ''`)).toEqual(['layout', 'Rome']);
  });

  it('is filled again by act too, unless the page may have sent it', async () => {
    const acted = async (upset) => {
      const { page, hits } = await scene(finder('text', upset));
      await page.act("type 'Rome' in Find");
      return page.act('click the Rome button').then(
        () => hits,
        ({ code }) => [code, ...hits],
      );
    };
    expect(await acted("q.value = ''")).toEqual(['Rome']);
    expect(await acted("hit('scanned ' + q.value); q.value = ''")).toEqual(['not_found', 'scanned Rome']);
  });

  it('is not filled again if the page may have sent it', async () => {
    expect(await replayed('text', `${saves("'scanned ' + q.value")}; q.value = ''`)).toEqual([
      'diverged',
      'scanned Rome',
    ]);
  });
});

it('checks text that the agent’s script assigned, before the click', async () => {
  let script = '';
  const at = await scene({ '/': () => form(script, '', 'btoa(zip.value)') });
  const assigns = playwright(async (page) => {
    await page.evaluate(`zip.value = '10115'`);
    await page.getByLabel('City').fill('Mitte');
    await Promise.all([page.waitForResponse('**/hit'), page.getByText('Save').click()]);
  });
  await record(at, assigns, FIRST);
  expect(await replay(at, SECOND)).toEqual([btoa('80331')]);
  script = `zip.onblur = () => (zip.value = 'none')`;
  expect([(await refusal(replay(at, SECOND))).code, at.hits]).toEqual(['diverged', []]);
});
