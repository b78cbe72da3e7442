// A site whose certificate nobody has signed.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

const REQUEST = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test -keyout -';

/** Gives its address. It lasts as long as the test. */
export async function selfSignedSite(listener: RequestListener): Promise<string> {
  const pem = execFileSync('openssl', REQUEST.split(' '), { stdio: 'pipe' });
  const server = createServer({ key: pem, cert: pem }, listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
