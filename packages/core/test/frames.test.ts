import { describe, expect, it } from 'vitest';
import { BRIEFLY, clicks, DRIVER, refusal, scene, twice } from './scene.js';

const form = ({ url }) =>
  `<form onsubmit="hit('${url.searchParams.get('for')} ' + this.card.value); return false"><label>Holder <input name="card"></label><button>Pay</button></form>`;

describe('frames', () => {
  it('are told apart two deep and across sites, after they swap places', async () => {
    const { page, site, show, hits, asked } = await scene({ '/form': form }, { answer: () => ({ steps: [] }) });
    site.routes['/outer'] = ({ url }) =>
      `<div style="height:900px"></div><iframe style="border:9px solid;padding:7px" src="${site.url}/form${url.search}"></iframe>`;
    const frame = (name) =>
      `<iframe title="${name}" width="500" height="300" style="margin-top:500px" src="${site.crossSiteUrl}/outer?for=${name}"></iframe>`;
    for (const [names, source] of [
      [['Gift', 'Order'], 'rules'],
      [['Order', 'Gift'], 'memory'],
    ]) {
      await show(names.map(frame).join(''));
      expect((await page.act("type 'Ada' in Holder in the Order frame")).source).toBe(source);
      expect((await page.act('click Pay in the Order frame')).source).toBe(source);
    }
    await show(frame('Gift'));
    await refusal(page.act('click Pay in the Order frame', BRIEFLY));
    expect([hits, asked.length]).toEqual([['Order Ada', 'Order Ada'], 0]);
  });

  it('with no title are known by their address or their heading, and are in the outline', async () => {
    const byAddress = (names) => names.map((name) => `<iframe src="/form?for=${name}"></iframe>`).join('');
    const byHeading = (names) =>
      [
        '<script>tell = hit</script>',
        ...names.map(
          (name) =>
            `<h2>${name}</h2><iframe srcdoc="<button onclick='parent.tell(&quot;${name}&quot;)'>Pay</button>"></iframe>`,
        ),
      ].join('');
    for (const [render, wanted] of [
      [byAddress, 'Gift '],
      [byHeading, 'Gift'],
    ]) {
      const { page, show, hits } = await scene(
        { '/': render(['Gift', 'Order']), '/form': form },
        { answer: clicks('"Pay"') },
      );
      await page.act('settle up');
      await show(render(['Order', 'Gift']));
      expect((await page.act('settle up')).source).toBe('memory');
      await show(render(['Order']));
      await refusal(page.act('settle up', BRIEFLY));
      expect(hits).toEqual([wanted, wanted]);
    }
  });

  it('are clicked through a scale, and not through what covers them', async () => {
    const { page, site, show, hits } = await scene({ '/form': form });
    const frame = `<iframe title="Pay" style="transform:scale(.6);margin:80px" src="${site.crossSiteUrl}/form?for=a"></iframe>`;
    await show(frame);
    await page.act('click Pay');
    await show(`${frame}<div id="veil" style="position:fixed;inset:0" onclick="hit('veil')"></div>`);
    // The frame's process must start, and be asked once, before there is a verdict.
    expect((await refusal(page.act('click Pay', { timeoutMs: 5000 }))).code).toBe('covered');
    expect(hits).toEqual(['a ']);
  });

  it('are followed as they move between processes', async () => {
    const { page, site, show, hits } = await scene({});
    site.routes['/a'] = `<a href="${site.crossSiteUrl}/b">Leave</a><button onclick="hit('home')">Finish</button>`;
    site.routes['/b'] = `<a href="${site.url}/a">Return</a>`;
    await show('<iframe title="Trip" src="/a"></iframe>');
    for (let trip = 0; trip < 2; trip++) await page.act('click Leave, then click Return, then click Finish');
    expect(hits).toEqual(['home', 'home']);
  });
});

describe('a closed shadow root', () => {
  const closed = (id, name) => `<div id="${id}"></div><script>{
    const root = ${id}.attachShadow({ mode: 'closed' });
    root.innerHTML = '<h2>${name}</h2><label>Code <input></label><button>Open</button>';
    root.querySelector('button').onclick = () => hit('${name} ' + root.querySelector('input').value);
  }</script>`;

  it('is typed into and clicked, and a look-alike is not', async () => {
    const stage = await scene(
      `<section><h2>Shed</h2><button onclick="hit('shed')">Open</button></section>${closed('a', 'Vault')}${closed('b', 'Cellar')}`,
    );
    expect(await twice(stage, ["type '7' in Code in the Vault section", 'click Open in the Vault section'])).toEqual([
      'Vault 7',
    ]);
    expect((await refusal(stage.page.act('click Open'))).code).toBe('ambiguous');
  });
});

describe.each(['open', 'closed'])('a second Ann in a shadow root that is %s', (mode) => {
  const card = (id) => `<article><h3>Ann</h3><button onclick="hit('${id}')">Delete</button></article>`;
  const html = `${card('first')}<div id="host"></div>`;
  const attach = `window.root = host.attachShadow({ mode: '${mode}' });`;
  const fill = `root.innerHTML = ${JSON.stringify(card('second'))};`;
  const copied = [
    'comes in a copy of a root',
    `window.spare = host; window.root = host.attachShadow({ mode: '${mode}', clonable: true }); ${fill} spare.remove();`,
    'document.body.append(spare.cloneNode(true))',
  ];
  const instruction = "click Delete in the 'Ann' card";

  it.each([
    ['is there from the start', attach + fill, ''],
    ['comes between two steps', '', attach + fill],
    ['comes into a root that was empty', attach, fill],
    [
      'is put into the page later',
      `window.spare = host; ${attach + fill} spare.remove();`,
      'document.body.append(spare)',
    ],
    // Only the protocol reaches a copy of a closed root.
    ...(mode === 'open' || DRIVER === 'cdp' ? [copied] : []),
  ])('stops a remembered step when she %s', async (_, atLoad, later) => {
    const { page, show, hits } = await scene(html);
    await page.act(instruction);
    await show(`${html}<script>${atLoad}</script>`);
    if (later) {
      expect((await page.act(instruction)).source).toBe('memory');
      await page.evaluate(`{ ${later} }`);
    }
    expect((await refusal(page.act(instruction))).code).toBe('ambiguous');
    expect(hits).toEqual(later ? ['first', 'first'] : ['first']);
  });
});

describe('a popup', () => {
  it('is returned by the step that opened it, however slow, and may close itself', async () => {
    const routes = {
      '/': `<button onclick="window.open('/approve')">Connect</button><a href="/other" target="_blank">Help</a><script>
        onmessage = () => document.body.insertAdjacentHTML('beforeend', '<button onclick="hit(2)">Continue</button>')</script>`,
      '/approve': () =>
        new Promise((resolve) =>
          setTimeout(
            resolve,
            600,
            `<button onclick="navigator.sendBeacon('/hit', 1); opener.postMessage(1); window.close()">Approve</button>`,
          ),
        ),
      '/other': `<button onclick="hit('wrong tab')">Approve</button>`,
    };
    const { page, site, hits, engram } = await scene(routes);
    const [help] = (await page.act('click Help')).pages;
    expect(help.url()).toBe(`${site.url}/other`);
    for (const source of ['rules', 'memory']) {
      await page.goto(site.url);
      const { pages } = await page.act('click Connect');
      expect(pages.map((popup) => popup.url())).toEqual([`${site.url}/approve`]);
      expect((await pages[0].act('click Approve')).source).toBe(source);
      await page.act('click Continue');
    }
    await expect.poll(() => hits.toSorted()).toEqual(['1', '1', '2', '2']);
    expect(engram.pages()).toEqual([page, help]);
  });
});

describe('a native dialog', () => {
  const DIALOGS = `<button onclick="alert('Saved'); hit('alerted')">Save</button><button onclick="hit(confirm('Remove it?'))">Remove</button>
    <button onclick="hit(prompt('New name?', 'old'))">Rename</button><button onclick="hit([confirm('One?'), confirm('And the backups?')])">Purge</button>
    <button onclick="setTimeout(() => hit(confirm('Later?')), 300)">Defer</button>`;

  it('is reported, and answered as asked', async () => {
    const { page, hits } = await scene(DIALOGS);
    for (let run = 0; run < 2; run++) {
      expect((await page.act('click Save')).dialogs).toEqual([{ type: 'alert', message: 'Saved', accepted: true }]);
      await page.act('click Remove', { dialog: 'accept' });
      await page.act('click Rename', { dialog: { text: 'new' } });
      await page.act('click Defer', { dialog: 'accept' });
      expect(hits.splice(0)).toEqual(['alerted', 'true', 'new', 'true']);
    }
  });

  it('is never accepted unasked, not after an earlier yes and not as a second question', async () => {
    const { page, hits } = await scene(DIALOGS);
    await page.act('click Remove', { dialog: 'accept' });
    expect((await page.act('click Remove')).dialogs).toEqual([
      { type: 'confirm', message: 'Remove it?', accepted: false },
    ]);
    await page.act('click Purge', { dialog: 'accept' });
    await page.act('click Purge', { dialog: ['accept', 'accept'] });
    expect(hits).toEqual(['true', 'false', 'true,false', 'true,true']);
  });

  it('about leaving keeps the page unless it is accepted, or goto asks', async () => {
    const { page, site } = await scene({
      '/': '<a href="/away">Leave</a><script>onbeforeunload = (event) => event.preventDefault()</script>',
      '/away': 'Away',
    });
    expect((await page.act('click Leave')).dialogs).toMatchObject([{ type: 'beforeunload', accepted: false }]);
    expect(page.url()).toBe(`${site.url}/`);
    await page.act('click Leave', { dialog: 'accept' });
    expect(page.url()).toBe(`${site.url}/away`);
    await page.goto(site.url);
    await page.act('click Leave');
    await page.goto(`${site.url}/away`);
    expect(page.url()).toBe(`${site.url}/away`);
  });
});

it('acts in a popup of the same origin that stays open', async () => {
  const { page, hits } = await scene({
    '/': `<button onclick="window.open('/popup')">Connect</button>`,
    '/popup': `<button onclick="hit('approved')">Approve</button>`,
  });
  const [popup] = (await page.act('click Connect')).pages;
  await popup.act('click Approve');
  expect(hits).toEqual(['approved']);
});

it('clicks in a shadow root of a frame in the same process', async () => {
  const stage = await scene({
    '/': '<iframe src="/inner"></iframe>',
    '/inner': `<div><template shadowrootmode="open"><button onclick="hit('Save')">Save</button></template></div>`,
  });
  expect(await twice(stage, ['click Save'])).toEqual(['Save']);
});

it('clicks a button whose text is slotted', async () => {
  const stage = await scene(
    `<x-button onclick="hit('Remove')"><template shadowrootmode="open"><button><slot></slot></button></template>Remove</x-button>`,
  );
  expect(await twice(stage, ['click the Remove button'])).toEqual(['Remove']);
});
