import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from '../../setup/program.js';
import { installPython, venvProgram } from '../../setup/python.js';
import { PASSWORDS, seedDatabase } from './seed.js';

export async function install(folder: string, version: string): Promise<void> {
  // Trac imports `pkg_resources`, which later setuptools lack, and `crypt` or passlib, of which Python 3.13 has neither.
  await installPython(folder, [`Trac==${version}`, 'Jinja2==3.1.6', 'setuptools==75.8.0', 'passlib==1.7.4']);

  const environment = join(folder, 'seed');
  const admin = (...args: string[]) => runProgram(venvProgram(folder, 'trac-admin'), [environment, ...args]);
  await admin('initenv', 'Helpdesk', 'sqlite:db/trac.db');
  await admin('config', 'set', 'components', 'tracopt.ticket.deleter.*', 'enabled');
  seedDatabase(join(environment, 'db', 'trac.db'));

  const lines = Object.entries(PASSWORDS).map(
    ([user, password]) => `${user}:{SHA}${createHash('sha1').update(password).digest('base64')}\n`,
  );
  await writeFile(join(folder, 'htpasswd'), lines.join(''));
}
