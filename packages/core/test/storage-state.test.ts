import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

describe('storage state', () => {
  const ROUTES = {
    '/': `<button onclick="localStorage.theme = 'dark'; fetch('/login')">Log in</button>`,
    '/login': ({ response }) => void response.writeHead(200, { 'set-cookie': 'session=abc; HttpOnly' }).end('OK'),
    '/me': ({ request }) => `<title>${request.headers.cookie}</title>`,
  };

  it('carries a login to another browser, in Playwright’s format', async () => {
    const { page, engram, site, folder, open } = await scene({ ...ROUTES }, { ownBrowser: true });
    await page.act('click Log in');
    await page.goto('about:blank');
    const path = join(folder, 'state', 'login.json');
    expect(await engram.storageState({ path })).toEqual({
      cookies: [
        {
          name: 'session',
          value: 'abc',
          domain: '127.0.0.1',
          path: '/',
          expires: -1,
          httpOnly: true,
          secure: false,
          sameSite: 'Lax',
        },
      ],
      origins: [{ origin: site.url, localStorage: [{ name: 'theme', value: 'dark' }] }],
    });
    expect([statSync(path).mode & 0o077, engram.pages()]).toEqual([0, [page]]);

    writeFileSync(path, `\ufeff${readFileSync(path, 'utf8')}`, 'utf16le');
    const other = await open({ storageState: path });
    await other.page.goto(`${site.url}/me`);
    expect([await other.page.title(), await other.page.evaluate('localStorage.theme')]).toEqual([
      'session=abc',
      'dark',
    ]);
  });

  it('that is missing or malformed is named, without its content', async () => {
    const { folder, open } = await scene({ ...ROUTES });
    const storageState = join(folder, 'state.json');
    expect((await refusal(open({ storageState }))).message).toContain('does not exist');
    writeFileSync(storageState, '{"cookies": [{"value": zq-marker');
    const { message } = await refusal(open({ storageState }));
    expect(message).toContain('not valid JSON');
    expect(message).not.toContain('zq-marker');
  });
});
