import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.jpg': 'image/jpeg',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
};
/** A script or a stylesheet from another host: a web font, analytics, or a shim for old browsers. */
const OUTSIDE = /<link\b[^>]*\bhref="(?:https?:)?\/\/[^>]*>|<script\b[^>]*\bsrc="(?:https?:)?\/\/[^>]*>\s*<\/script>/g;

/** Serves what `answer(path)` gives on a free loopback port. An answer that fails is a 404. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    try {
      const { type, body } = await answer(new URL(request.url, 'http://127.0.0.1').pathname);
      response.writeHead(200, { 'content-type': type, 'cache-control': 'max-age=3600' }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, 'close');
    },
  };
}

/** A file as an answer. A page goes through `rewrite`, and then loses what it would load from other hosts. */
export async function file(root, path, rewrite = (html) => html) {
  const name = join(root, path.endsWith('/') ? `${path}index.html` : path);
  const body = await readFile(name);
  const type = TYPES[extname(name)] ?? 'application/octet-stream';
  return { type, body: name.endsWith('.html') ? rewrite(String(body)).replace(OUTSIDE, '') : body };
}

export const html = (body) => ({ type: TYPES['.html'], body });
export const json = (value) => ({ type: TYPES['.json'], body: JSON.stringify(value) });
