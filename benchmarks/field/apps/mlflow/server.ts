import { copyFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import type { Server } from '../../app.js';
import { venvProgram } from '../../setup/python.js';
import { freePort, startServer } from '../../setup/server.js';
import { restoreSqlite } from '../../setup/sqlite.js';
import { type Data, readData } from './data.js';
import { seedDatabase } from './install.js';

export async function start(folder: string, _version: string, scratch: string): Promise<Server<Data>> {
  const database = join(scratch, 'mlflow.db');
  await copyFile(seedDatabase(folder), database);
  const port = await freePort();
  const mlflow = venvProgram(folder, 'mlflow');
  const args = [
    'server',
    '--host=127.0.0.1',
    `--port=${port}`,
    '--workers=1',
    `--backend-store-uri=sqlite:///${database}`,
  ];
  // A browser opens connections that it leaves idle, and each would block a worker that has no threads.
  const { url, stop } = await startServer(mlflow, [...args, '--gunicorn-opts=--threads=4'], {
    port,
    cwd: scratch,
    readyPath: '/health',
    env: { HOME: scratch, PATH: dirname(mlflow) + delimiter + process.env.PATH },
  });
  return {
    url,
    stop,
    data: async () => readData(database),
    reset: () => restoreSqlite(seedDatabase(folder), database),
  };
}
