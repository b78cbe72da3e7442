import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { secret } from '../src/index.js';
import { BRIEFLY, clicks, LOGIN, refusal, scene } from './scene.js';

function captureLogs() {
  const lines = [];
  const spy = vi.spyOn(process.stderr, 'write').mockImplementation((line) => lines.push(line) > 0);
  onTestFinished(() => spy.mockRestore());
  return lines;
}

const VERBOSE = { logLevel: 'debug', logIntentsVerbatim: true };

describe('a secret', () => {
  it('that was never typed stays out of prompts and outlines, before and after a "show" toggle', async () => {
    const html = `<label>Word <input id="w" type="password" value="zq-marker-77"></label><p id="echo"></p>
      <button onclick="w.type = 'text'; echo.textContent = 'It is ' + w.value">Show</button>`;
    const { page, asked, storedBytes } = await scene(html, { answer: clicks('"Show"') });
    const before = await page.outline();
    await page.act('reveal it');
    await page.act('reveal it again');
    expect(await page.evaluate(() => document.querySelector('input').type)).toBe('text');
    expect([before, await page.outline(), ...asked.map(({ prompt }) => prompt), storedBytes()].join()).not.toContain(
      'zq-marker',
    );
  });

  it('reaches the server and nothing else, even when a step fails', async () => {
    const logs = captureLogs();
    const html = `${LOGIN}<label>Hint <input maxlength="3"></label><script>addEventListener('input', (event) => console.log(event.target.value))</script>`;
    const { page, hits, storedBytes } = await scene(html, VERBOSE);
    const variables = { pw: secret('zq-marker-77') };
    const results = [await page.act('type {{pw}} in Password', { variables })];
    const error = await refusal(page.act('type {{pw}} in Hint', { variables, ...BRIEFLY }));
    results.push(await page.act('click the Sign in button'));
    expect(hits).toEqual(['email=&password=zq-marker-77']);
    expect(
      [inspect([results, error, variables], { depth: 9 }), JSON.stringify(variables), ...logs, storedBytes()].join(),
    ).not.toContain('zq-marker');
    expect((await refusal(page.act('type {{pw}} in Password'))).code).toBe('missing_variable');
  });

  it.each([
    ['declared', 'text', secret('zqé marker&77')],
    ['typed into a password field', 'password', 'zqé marker&77'],
  ])('that is %s does not come back through the address, the title or capitals', async (_, type, value) => {
    const logs = captureLogs();
    const result = ({ url }) => {
      const word = url.searchParams.get('word').replace('&', '&amp;');
      return `<title>${word}</title><h1>${word}</h1><section><h2>About ${word.toUpperCase()}</h2><p>${url.search}</p>
        <a href="/again/${encodeURIComponent(url.searchParams.get('word'))}${url.search}" onclick="hit('again'); return false">Again</a></section>`;
    };
    const routes = {
      '/': `<form action="/result"><label>Word <input name="word" type="${type}"></label></form>`,
      '/result': result,
    };
    const { page, asked, hits, storedBytes } = await scene(routes, { answer: clicks('"Again"'), ...VERBOSE });
    await page.act('type {{word}} in Word, then press Enter', { variables: { word: value } });
    await page.act('once more');
    expect((await page.act('once more')).source).toBe('memory');
    const error = await refusal(page.act("click Again in the 'Nobody' section", BRIEFLY));
    expect(hits).toEqual(['again', 'again']);
    expect(asked[0].prompt).toContain('[secret]');
    expect([asked[0].prompt, inspect(error), ...logs, storedBytes()].join()).not.toMatch(/marker/i);
  });

  it('that is a common word or a short number leaves the rest of the page readable', async () => {
    const { page, show } = await scene(`${LOGIN}<label>PIN <input></label><p>Since 2012</p>`);
    const logIn = async () =>
      (
        await page.act('type {{pw}} in the Password field, then type {{pin}} in PIN', {
          variables: { pw: secret('password'), pin: secret('12') },
        })
      ).source;
    await logIn();
    expect(await page.outline()).toContain('Since 2012');
    await show(`${LOGIN}<label>PIN <input></label>`);
    expect(await logIn()).toBe('memory');
  });

  it('is not what is typed into a dropdown that poses as a password field to turn autofill off', async () => {
    const { page } = await scene(`<label>City <input role="combobox" autocomplete="new-password" value="Bergen"></label>
      <label>Kennwort <input autocomplete="new-password" value="zq-marker"></label>`);
    expect((await page.outline()).match(/value=".*?"/g)).toEqual(['value="Bergen"', 'value="[secret]"']);
  });

  it('cannot name an element', async () => {
    const { page } = await scene(LOGIN);
    expect((await refusal(page.act('click {{name}}', { variables: { name: secret('Sign in') } }))).code).toBe(
      'invalid_argument',
    );
  });

  it('is not typed into a frame that has moved to another site', async () => {
    const { page, site, show, hits } = await scene({
      '/login': '<label>Password <input type="password" oninput="hit(location.hostname)"></label>',
    });
    const type = () => page.act('type {{pw}} in Password', { variables: { pw: secret('x') }, timeoutMs: 4000 });
    await show(`<iframe title="Login" src="${site.url}/login"></iframe>`);
    await type();
    for (const title of ['Login', 'Offers']) {
      await show(`<iframe title="${title}" src="${site.crossSiteUrl}/login"></iframe>`);
      expect((await refusal(type())).code).toBe('secret_blocked');
    }
    expect(hits).toEqual(['127.0.0.1']);
  });
});

describe('the log', () => {
  it('has one request id for each call, and hashes intents', async () => {
    const logs = captureLogs();
    const { page } = await scene(LOGIN, { logLevel: 'debug', logJson: true });
    logs.length = 0;
    await page.act("type 'ada' in Email");
    const first = logs.splice(0).map((line) => JSON.parse(line));
    await page.act("type 'bob' in Email");
    const second = logs.map((line) => JSON.parse(line));
    expect(new Set(first.map(({ requestId }) => requestId)).size).toBe(1);
    expect(second[0].requestId).not.toBe(first[0].requestId);
    expect(first.at(-1)).toMatchObject({
      level: 'info',
      message: 'act',
      source: 'rules',
      intent: expect.stringMatching(/^[\da-f]{12}$/),
    });
    expect(second.at(-1)).toMatchObject({ source: 'memory', intent: first.at(-1).intent });
  });

  it('holds no typed value even with intents verbatim, and is silent by default', async () => {
    const logs = captureLogs();
    const { page, open } = await scene(LOGIN, VERBOSE);
    await page.act('type zq-marker in Email');
    expect(logs.at(-1)).toContain('intent="type {{1}} in Email"');
    logs.length = 0;
    await (await open({ logLevel: undefined })).page.act('type zq-marker in Email');
    expect(logs).toEqual([]);
  });
});
