import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Server } from '../../app.js';
import { Api } from './api.js';
import type { Data } from './model.js';

const ASSETS: Record<string, string> = { '/main.js': 'text/javascript', '/main.css': 'text/css' };

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Back office</title>
<link rel="stylesheet" href="/main.css">
<body style="margin: 0"><div id="root"></div><script src="/main.js"></script></body>
</html>`;

/** Serves the API and the front end that was bundled into `dist`. */
export async function serve(dist: string): Promise<Server<Data>> {
  const api = new Api();

  async function answer(incoming: IncomingMessage): Promise<Response> {
    const { url = '/', method } = incoming;
    if (url.startsWith('/api/')) {
      const body = method === 'GET' ? null : new Uint8Array(await buffer(incoming));
      return api.answer(
        new Request(`http://localhost${url}`, { method, headers: incoming.headers as HeadersInit, body }),
      );
    }
    const type = ASSETS[url];
    if (!type) return new Response(PAGE, { headers: { 'content-type': 'text/html' } });
    const headers = { 'content-type': type, 'cache-control': 'max-age=3600' };
    return new Response(await readFile(join(dist, url)), { headers });
  }

  const server = createServer(async (incoming, outgoing) => {
    const response = await answer(incoming).catch((error) => new Response(String(error), { status: 500 }));
    outgoing.writeHead(response.status, Object.fromEntries(response.headers));
    outgoing.end(Buffer.from(await response.arrayBuffer()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    data: async () => api.data(),
    reset: async () => api.reset(),
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
