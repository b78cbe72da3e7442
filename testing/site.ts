// A site for one test. What its server received is how the test judges.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Visit {
  url: URL;
  body: string;
  request: IncomingMessage;
  response: ServerResponse;
}

/** HTML, or a function that gives HTML. A function that gives nothing answers by itself, or never. */
export type Route = string | ((visit: Visit) => unknown);

export interface Site {
  url: string;
  /** The same server under another host name, and so another site. */
  crossSiteUrl: string;
  /** May be changed at any time. */
  routes: Record<string, Route>;
  /** What pages have passed to `hit(…)`, and the bodies of other POST requests. */
  hits: string[];
  close(): Promise<void>;
}

const PRELUDE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
  const hit = (what) => fetch('/hit', { method: 'POST', body: String(what) }).then((reply) => reply.text());
</script>`;

export async function startSite(routes: Record<string, Route>): Promise<Site> {
  const hits: string[] = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
    const body = await text(request).catch(() => '');
    if (request.method === 'POST') hits.push(body);
    const route = routes[url.pathname] ?? (request.method === 'POST' ? 'Received' : undefined);
    if (route === undefined) return void response.writeHead(404).end('Not found');
    const html = typeof route === 'string' ? route : await route({ url, body, request, response });
    if (typeof html === 'string') response.writeHead(200, { 'content-type': 'text/html' }).end(PRELUDE + html);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    crossSiteUrl: `http://localhost:${port}`,
    routes,
    hits,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
