import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { secret } from '@engram/core';
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { refusal, scene } from './scene.js';

const KEY = 'sk-live-48151623';
const ECHO = `<p id="echo" style="position:fixed;top:300px;left:0;margin:0;color:#f00;font:bold 40px monospace"></p>`;
const formWith = (button) =>
  `<h1>Keys</h1><label>Name <input></label><label>Key <input style="color:#f00" oninput="echo.textContent = this.value"></label>${ECHO}${button}`;

it('a failed run leaves one page, with its steps and a picture, and no secret in either', async () => {
  const { page, show, folder } = await scene(formWith(`<button onclick="hit('save')">Save key</button>`), {
    failureDir: undefined,
  });
  const agent = async () => {
    await page.act('type {{name}} in Name');
    await page.act('type {{key}} in Key');
    await page.act('click Save key');
  };
  await page.task('add a key', agent, { variables: { name: 'First one', key: secret('sk-live-00000001') } });
  expect(existsSync(join(folder, 'failures'))).toBe(false);

  await show(formWith('<button>Delete key</button>'));
  const variables = { name: '<img src=x onerror=alert(1)>', key: secret(KEY) };
  const error = await refusal(page.task('add a key', { variables }));
  expect(error.message).toContain(error.facts.report);
  const html = readFileSync(error.facts.report, 'utf8');
  expect(html).not.toMatch(new RegExp(`${KEY}|<img src=x|<script|src="http`));
  expect(html.match(/<tr class="\w+"/g).join()).toMatch(/done.*done.*failed/);
  expect(html).toMatch(/<li>[^<]*Delete key/);

  const reds = (png) => {
    const { data } = PNG.sync.read(png);
    return data.filter((red, at) => at % 4 === 0 && red > 200 && data[at + 1] < 90 && data[at + 2] < 90).length;
  };
  expect(reds(await page.screenshot())).toBeGreaterThan(500);
  expect(reds(Buffer.from(/base64,([^"]+)/.exec(html)[1], 'base64'))).toBe(0);
});

it('marks the candidates of a step that an agent gave in words', async () => {
  const { page } = await scene(
    '<table><tr><td>Ann<td><button>Refund</button><tr><td>Bob<td><button>Refund</button></table>',
    { failureDir: undefined },
  );
  const error = await refusal(page.task('refund', () => page.act('click Refund')));
  expect(readFileSync(error.facts.report, 'utf8').match(/<li>the [^<]*Refund/g)).toHaveLength(2);
});
