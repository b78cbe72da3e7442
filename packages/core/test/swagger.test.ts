import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';
import { scene } from './scene.js';

const asset =
  (name, type) =>
  ({ response }) =>
    void response
      .writeHead(200, { 'content-type': type })
      .end(readFileSync(createRequire(import.meta.url).resolve(`swagger-ui-dist/${name}`)));

const operation = (summary) => ({
  get: {
    tags: ['shop'],
    summary,
    parameters: [{ name: 'id', in: 'query', schema: { type: 'string' } }],
    responses: { 200: { description: 'OK' } },
  },
});
const spec = {
  openapi: '3.0.0',
  info: { title: 'Shop', version: '1' },
  paths: { '/api/pets': operation('Find a pet'), '/api/orders': operation('Find an order') },
};

const JOB = ["click 'GET /api/orders'", 'click Try it out', 'type {{id}} in the id field', 'click Execute'];

// The built package, as a user's second process would load it.
const SCRIPT = `
  const { Engram } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
  const { options, url, job, id } = JSON.parse(process.argv[1]);
  const engram = await Engram.launch(options);
  const page = await engram.newPage();
  await page.goto(url);
  const sources = [];
  for (const instruction of job) sources.push((await page.act(instruction, { variables: { id } })).source);
  await engram.close();
  console.log(JSON.stringify(sources));`;

it('learns a request on Swagger UI 5, which other processes repeat with new values and no model', async () => {
  const received = [];
  const api = ({ url }) => received.push(url.pathname + url.search) && 'OK';
  const routes = {
    '/': `<link rel="stylesheet" href="/ui.css"><div id="ui"></div><script src="/ui.js"></script>
      <script>SwaggerUIBundle({ spec: ${JSON.stringify(spec)}, dom_id: '#ui', validatorUrl: null })</script>`,
    '/ui.js': asset('swagger-ui-bundle.js', 'text/javascript'),
    '/ui.css': asset('swagger-ui.css', 'text/css'),
    '/api/pets': api,
    '/api/orders': api,
  };
  const { page, engram, site, settings, asked } = await scene(routes, { answer: () => ({ steps: [] }) });
  for (const instruction of JOB)
    expect((await page.act(instruction, { variables: { id: 'A-1' } })).source).toBe('rules');
  await engram.close();

  for (const [mode, id] of [
    ['auto', 'B-2'],
    ['frozen', 'C-3'],
  ]) {
    const input = JSON.stringify({ options: { ...settings, mode }, url: site.url, job: JOB, id });
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', SCRIPT, input], {
      cwd: fileURLToPath(new URL('.', import.meta.url)),
    });
    expect(JSON.parse(stdout)).toEqual(Array(4).fill('memory'));
  }
  expect(received).toEqual(['/api/orders?id=A-1', '/api/orders?id=B-2', '/api/orders?id=C-3']);
  expect(asked).toEqual([]);
});
