import { freePort, type ServerProcess, startServer } from './server.js';

export interface PhpOptions {
  env: Record<string, string>;
  /** Settings of php.ini. */
  ini: Record<string, string>;
  readyPath?: string;
}

/** Serves a folder with PHP's own server, tuned so that an app answers about as fast as it would in production. */
export async function servePhp(root: string, { env, ini, readyPath }: PhpOptions): Promise<ServerProcess> {
  const port = await freePort();
  const settings = Object.entries({ 'opcache.enable': '1', ...ini }).map(([name, value]) => `-d${name}=${value}`);
  return startServer('php', [...settings, '-S', `127.0.0.1:${port}`, '-t', root], {
    port,
    readyPath,
    env: { PHP_CLI_SERVER_WORKERS: process.env.PHP_CLI_SERVER_WORKERS ?? '4', ...env },
  });
}
