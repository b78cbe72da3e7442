import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runProgram } from '../../setup/program.js';
import { installPython, venvProgram } from '../../setup/python.js';

export const seedDatabase = (folder: string): string => join(folder, 'seed.db');

export async function install(folder: string, version: string): Promise<void> {
  // MLflow 2 allows SQLAlchemy 2.1, but fails to import it.
  await installPython(folder, [`mlflow==${version}`, 'SQLAlchemy==2.0.44']);
  const seed = fileURLToPath(new URL('seed.py', import.meta.url));
  await runProgram(venvProgram(folder, 'python'), [seed, `sqlite:///${seedDatabase(folder)}`], { cwd: folder });
}
