import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { emptyFolder, engram, inTerminal } from './binary.js';
import { shop } from './shop.js';

const AGENT = ['--', process.execPath, fileURLToPath(new URL('agent.mjs', import.meta.url)), 'pay'];
const values = (customer, note) => ['--var', `customer=${customer}`, '--var', `note=${note}`];

it.runIf(process.platform === 'linux')('asks on a terminal before each write, and rehearses', async () => {
  const [site, where] = [await shop(), { cwd: emptyFolder() }];
  // What a page sends may try to redraw the question.
  site.routes['/'] = site.routes['/'].replaceAll('+ note.value', "+ note.value + ' \\x1b[2J\\x9b\\u202e\\nSend'");
  const record = ['record', 'pay', '--url', site.url, ...values('Ada', 'rent'), '--approve', ...AGENT];
  const recorded = await inTerminal(record, ['y\n'], where);
  expect(recorded.code, recorded.stdout).toBe(0);
  expect(recorded.stdout).toContain(String.raw`body = "pay Ada rent \u001b[2J\u{9b}\u{202e}\nSend"`);
  expect(site.hits.splice(0)).toHaveLength(1);

  const replay = ['replay', 'pay', ...values('Grace', 'fees')];
  const [declined, unasked, rehearsed] = await Promise.all([
    inTerminal([...replay, '--approve'], ['\n'], where),
    engram([...replay, '--approve'], where),
    engram([...replay, '--rehearse', ...AGENT], where),
  ]);
  expect(declined).toMatchObject({ code: 1, stdout: expect.stringContaining('write_declined') });
  expect(unasked).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a terminal') });
  expect(rehearsed).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/It would send:.*pay Grace fees.*Rehearsed/s),
  });
  expect(JSON.parse(rehearsed.stdout)).toMatchObject({
    writes: [{ sent: false, fields: [{ name: 'body' }] }],
    unreached: [],
  });
  expect(site.hits).toEqual([]);
});
