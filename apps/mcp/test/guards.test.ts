import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { selfSignedSite } from '../../../testing/https-site.js';
import { folder, onPage, serve, siteWith } from './client.js';

const redirect =
  (to) =>
  ({ response }) =>
    void response.writeHead(302, { location: to }).end();

it('opens only http, https and about:blank, in any spelling and by any tool', async () => {
  const path = join(folder(), 'page.html');
  writeFileSync(path, 'On disk');
  const file = pathToFileURL(path).href;
  const { site, ...server } = await onPage({
    '/': `<h1>Home</h1><a href="${file}">Local</a>`,
    '/away': redirect(file),
  });
  const spellings = [file, file.replace('file', 'FiLe'), ` \t${file}`, file.replace('file', 'fi\nle')];
  const others = [
    'data:text/html,x',
    'javascript:hit(1)',
    `view-source:${site.url}`,
    'about:version',
    `blob:${site.url}/1`,
  ];
  for (const url of [...spellings, ...others]) {
    for (const tool of ['browser_navigate', 'browser_new_tab'])
      expect(await server.refused(tool, { url })).toContain('starts with https://');
    await server.refused('browser_task_start', { task: 'look', url });
    await server.refused('browser_task_start', { task: 'look', url: '{{to}}', variables: { to: url } });
  }
  await server.click('"Local"');
  expect(await server.call('browser_tabs')).toBe(`1. ${site.url}/ (in hand)`);
  await server.refused('browser_navigate', { url: `${site.url}/away` });
  await server.call('browser_navigate', { url: 'ABOUT:blank' });
  expect(await server.call('browser_navigate', { url: site.url.replace('http://', '') })).toContain('Home');

  await server.call('browser_task_start', { task: 'visit', variables: { to: `${site.crossSiteUrl}/` } });
  await server.call('browser_navigate', { url: '{{to}}' });
  await server.call('browser_task_finish', { success: true });
  await server.refused('browser_task_start', { task: 'visit', url: site.url, variables: { to: file } });
  await server.call('browser_get_state');
  expect(server.said()).not.toContain('On disk');
  expect(site.hits).toEqual([]);
});

it('uploads only from the folders that are allowed, by any tool or replay', async () => {
  const root = folder();
  const [allowed, beside] = [join(root, 'out'), join(root, 'out-not')];
  for (const each of [allowed, beside]) mkdirSync(each);
  const [first, second, private_] = [join(allowed, 'a.txt'), join(allowed, 'b é.txt'), join(beside, 'c.txt')];
  for (const [index, path] of [first, second, private_].entries()) writeFileSync(path, `file ${index}`);
  symlinkSync(private_, join(allowed, 'link.txt'));
  const { site, ...server } = await onPage(
    { '/': `<label>CV <input type="file" onchange="this.files[0].text().then(hit)"></label>` },
    { args: ['--isolated', '--allow-uploads', allowed] },
  );
  const element_id = server.ref('"CV"');
  const outside = [private_, `${allowed}/../out-not/c.txt`, join(allowed, 'link.txt')];
  for (const path of outside) {
    expect(await server.refused('browser_upload', { element_id, paths: [path] })).toContain(`a file in ${allowed}`);
    expect(await server.refused('browser_act', { instruction: `upload '${path}' to CV` })).toContain('not in a folder');
  }
  expect(await server.refused('browser_upload', { element_id, paths: [join(allowed, 'none')] })).toContain('no file');
  await server.call('browser_upload', { element_id, paths: [first] });
  await server.call('browser_task_finish', { task: 'apply', success: true });
  const apply = (cv) => ({ task: 'apply', url: site.url, variables: { cv } });
  // The answer must not tell whether a forbidden file exists.
  for (const path of [...outside, join(beside, 'none.txt')])
    expect(await server.refused('browser_task_start', apply(path))).toContain('not in a folder');
  await server.call('browser_task_start', apply(second));

  const withNone = await serve({ user: server.user });
  expect(await withNone.refused('browser_task_start', apply(second))).toContain('--allow-uploads');
  expect(site.hits).toEqual(['file 0', 'file 1']);
});

it('holds the allowed origins against addresses, links, redirects, popups and frames', async () => {
  let visits = 0;
  const site = await siteWith({ '/other': () => `Visit ${++visits}` });
  const other = `${site.crossSiteUrl}/other`;
  Object.assign(site.routes, {
    '/away': redirect(other),
    '/': `<a href="${other}">Link</a><a href="/away">Redirect</a><iframe src="${other}"></iframe>
      <button onclick="window.open('${other}')">Popup</button><button onclick="window.open('/away')">Both</button>
      <button onclick="hit('still here')">Stay</button>`,
  });
  const server = await serve({ args: ['--isolated', '--allowed-origins', site.url] });
  await server.call('browser_navigate', { url: site.url });
  for (const url of [other, `${site.url}/away`])
    expect(await server.refused('browser_navigate', { url })).toContain('origin_blocked');
  await server.refused('browser_new_tab', { url: other });
  for (const name of ['"Link"', '"Redirect"', '"Popup"', '"Both"'])
    expect(await server.refused('browser_click', { element_id: server.ref(name) })).toContain('--allowed-origins');
  await server.click('"Stay"');
  await server.refused('browser_task_start', { task: 'look', url: other });
  expect([visits, site.hits]).toEqual([0, ['still here']]);
});

it('types a secret by its name, and lets its value reach no reply, log or file', async () => {
  const value = 'marker café & co';
  const received = [];
  const { site, ...server } = await onPage(
    {
      '/': `<form action="/in"><label>User <input name="u"></label><label>Password <input type="password" name="p"></label>
        <label>Backup <input type="password" value="prefilled-marker"></label><button>Sign in</button></form>`,
      '/in': ({ url: { searchParams: query } }) => {
        const typed = query.get('p');
        received.push(`${query.get('u')}:${typed}`);
        return `<title>${typed}</title><h1>${typed.toUpperCase()}</h1><button onclick="confirm('Keep ${typed}?')">Keep</button>`;
      },
    },
    { env: { ENGRAM_SECRET_SHOP_PW: value, ENGRAM_LOG_LEVEL: 'debug' } },
  );
  expect(server.client.getInstructions()).toContain('{{shop_pw}}');
  await server.type('"User"', 'ada');
  const element_id = server.ref('"Password"');
  expect(await server.refused('browser_type', { element_id, text: '{{shop_pass}}' })).toContain('Known: {{shop_pw}}');
  await server.type('"Password"', '{{shop_pw}}');
  await server.call('browser_screenshot');
  await server.click('"Sign in"');
  expect(await server.call('browser_task_finish', { task: 'log in', success: true })).toContain('the variables user,');

  expect(await server.refused('browser_screenshot')).toContain('shows a secret');
  expect(await server.click('"Keep"')).toContain('Keep [secret]?');
  await server.call('browser_dialog', { accept: false });
  await server.call('browser_tabs');
  await server.call('browser_extract', { intent: 'the heading', schema: { type: 'string' } });
  await server.refused('browser_navigate', { url: `${site.url}/in?p={{shop_pw}}` });
  await server.refused('browser_task_start', { task: 'leak', url: `${site.url}/in?p={{shop_pw}}` });
  await server.call('browser_task_start', { task: 'log in', url: site.url, variables: { user: 'grace' } });
  expect(received).toEqual([`ada:${value}`, `grace:${value}`]);

  await server.client.close();
  const files = readdirSync(server.user, { recursive: true, withFileTypes: true }).filter((each) => each.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
  expect(stored).toContain('shop_pw');
  expect(stored + server.said()).not.toMatch(/marker/i);
});

it('hides a secret in an ordinary field once it has been altered, until the field is given other text', async () => {
  const { site, ...server } = await onPage(
    { '/': `<label>Account <input id="a"></label><button onclick="hit(a.value)">Go</button>` },
    { env: { ENGRAM_SECRET_ACCOUNT: 'marker-abc-xyz' } },
  );
  await server.type('"Account"', '{{account}}');
  await server.call('browser_press', { key: 'Backspace' });
  await server.call('browser_get_state');
  await server.call('browser_extract', { intent: 'the account', schema: { type: 'string' } });
  await server.refused('browser_screenshot');
  await server.click('"Go"');
  expect(await server.type('"Account"', 'guest')).toContain('value="guest"');
  expect(site.hits).toEqual(['marker-abc-xy']);
  expect(server.said()).not.toContain('marker');
});

it('refuses a self-signed certificate until the user gives the option that it names', async () => {
  const url = await selfSignedSite((_, response) => response.end('<h1>Staging</h1>'));
  const [, ...flag] = /(--option) (\S+true)/.exec(await (await serve()).refused('browser_navigate', { url }));
  const server = await serve({ args: ['--isolated', ...flag] });
  expect(await server.call('browser_navigate', { url })).toContain('Staging');
});

it('types a secret as long as a private key, and shows no part of it', async () => {
  const key = Array.from({ length: 1000 }, (_, index) => `zq${index}`).join('');
  const html = `<label>Key <textarea oninput="document.title = out.textContent = value"></textarea></label><h1 id="out"></h1>
    <button onclick="hit(out.textContent)">Save</button>`;
  const { site, ...server } = await onPage({ '/': html }, { env: { ENGRAM_SECRET_KEY: key } });
  await server.type('"Key"', '{{key}}');
  await server.click('"Save"');
  expect(site.hits).toEqual([key]);
  expect(server.said()).not.toContain('zq');
});
