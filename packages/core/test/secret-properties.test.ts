import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { hostOf, PageTask } from '../src/host/index.js';
import { Engram, EngramError, secret } from '../src/index.js';
import { clicks, refOf, refusal, scene } from './scene.js';

const ECHO = `<label>Key <textarea id="key"></textarea></label><label>Hint <input maxlength="3"></label><div id="out"></div>
  <button onclick="hit(key.value); show(key.value)">Save</button>
  <script>function show(text) {
    out.innerHTML = '<section><h2></h2><a>Details</a><button></button></section>';
    document.title = out.querySelector('h2').textContent = out.querySelector('button').textContent = text;
    out.querySelector('a').href = '/keys/' + encodeURIComponent(text);
  }</script>`;

/** Words of hex digits, so that a part of one in an output is no accident. */
const secrets = fc
  .tuple(fc.nat(), fc.constantFrom(12, 30, 90, 700, 5000, 40_000), fc.constantFrom('', ' ', '\n', '/é&"'))
  .map(([seed, length, gap]) =>
    createHash('shake256', { outputLength: length / 2 })
      .update(String(seed))
      .digest('hex')
      .replace(/.{60}(?!$)/g, `$&${gap}`),
  );

it('any secret, of any length, reaches the server and no output', async () => {
  const logs = [];
  vi.spyOn(process.stderr, 'write').mockImplementation((line) => logs.push(line) > 0);
  const answer = (request) => ({
    ...clicks('"Save"')(request),
    actions: [{ ref: refOf(request.prompt, '"Save"'), confidence: 0.9 }],
  });
  const options = { answer, logLevel: 'debug', logIntentsVerbatim: true };
  const { engram, page, show, hits, asked, storedBytes } = await scene(ECHO, options);
  let runs = 0;
  const staysSecret = async (value) => {
    const variables = { key: secret(value) };
    const agent = () => page.act('type {{key}} in Key, then click Save');
    const failing = () => Promise.reject(new Error(`Rejected ${value}`, { cause: { sent: value } }));
    await show(ECHO);
    const outputs = [
      await page.task(`save ${++runs}`, agent, { variables }),
      await page.outline(),
      await page.observe(),
      await page.act(`save it once more, round ${runs}`),
      await refusal(page.act('type {{key}} in Hint', { variables, timeoutMs: 5000 })),
      await refusal(page.evaluate('throw new Error(key.value)')),
      await page.task(`fail ${runs}`, failing, { variables }).catch((error) => error),
      await engram.memory.export(),
    ];
    expect(hits.splice(0)).toEqual([value, value]);
    const all = [inspect(outputs, { depth: 9, maxStringLength: null }), JSON.stringify(asked), ...logs, storedBytes()];
    const shown = new Set(
      all
        .join()
        .toLowerCase()
        .match(/(?=[\da-f]{12})[\da-f]+/g),
    );
    expect([...shown].filter((run) => value.includes(run.slice(0, 12)))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(secrets, staysSecret), { seed: 7, numRuns: 8, endOnFailure: true });
});

it('a password in an address reaches no outline, extraction, error or store', async () => {
  const password = 'zq-marker p@ss';
  const home = ({ request, response }) =>
    request.headers.authorization === `Basic ${btoa(`guest:${password}`)}`
      ? `<table><tr><th>Name</th><th>Link</th></tr><tr><td>Ada</td><td><a href="/ada">Open</a></td></tr>
        <tr><td>Bob</td><td><a href="https://bob:zq-other@files.test/bob">Files</a></td></tr></table>
        <button onclick="fetch(location.origin + '/hit', { method: 'POST', body: 'saved' })">Save</button>`
      : void response.writeHead(401, { 'www-authenticate': 'Basic realm="Staging"' }).end();
  const data = [
    { name: 'Ada', link: '/ada' },
    { name: 'Bob', link: 'https://files.test/bob' },
  ];
  const { page, site, asked, hits, storedBytes } = await scene({ '/home': home }, { answer: () => ({ data }) });
  const url = `${site.url.replace('//', `//guest:${encodeURIComponent(password)}@`)}/home`;
  const outputs = [
    await new PageTask(hostOf(page), { url, keepUrl: true }).perform('save', () => page.act('click Save')),
    await page.task('save', { url }),
    await refusal(page.task('save', { url, expect: { url: '/elsewhere' }, timeoutMs: 1500 })),
    await page.outline(),
    await page.extract('the people', z.array(z.object({ name: z.string(), link: z.string() }))),
  ];
  expect(hits).toEqual(['saved', 'saved', 'saved']);
  expect(outputs[3]).toContain('[href="/ada"]');
  expect(inspect([outputs, asked], { depth: 9, maxStringLength: null }) + storedBytes()).not.toMatch(/marker|zq-other/);
});

it('no public call throws anything but an error of ours, whatever it is given', async () => {
  const { engram, page } = await scene('<button>Save</button>', { ownBrowser: true });
  const context = await engram.newContext();
  const ring = {};
  ring.ring = ring;
  const junk = [null, 0, 1n, Symbol('x'), [], ring, Object.create(null), { variables: null }, { variables: { a: [] } }];
  const calls = [
    [Engram, ['connect', 'openMemory']],
    [engram, ['newContext', 'storageState']],
    [context, ['storageState']],
    [engram.memory, ['list', 'get', 'forget', 'rollback', 'prune', 'resign', 'export', 'import']],
    [page, ['goto', 'act', 'exists', 'extract', 'observe', 'task', 'startTask', 'outline', 'title', 'evaluate']],
  ];
  const raw = [];
  for (const [owner, names] of calls)
    for (const name of names)
      for (const args of junk.flatMap((each) => [[each], [' ', each], [' ', undefined, each]])) {
        const isOff = owner === Engram && name === 'openMemory' && Object.keys(args[0] ?? {}).length === 0;
        const thrown = await (async () => void (await owner[name](...(isOff ? [{ mode: 'off' }] : args))))().catch(
          (error) => error,
        );
        if (thrown && (!(thrown instanceof EngramError) || ['internal', 'protocol_error'].includes(thrown.code)))
          raw.push(`${name}(${inspect(args)}): ${thrown.message.split('\n')[0]}`);
      }
  expect(raw).toEqual([]);
});
