import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type ProgramOptions, runProgram } from '../../setup/program.js';
import { installPython, venvProgram } from '../../setup/python.js';

/** Points Django at the installed project, and at the folder that has its database and attachments. */
export function djangoOptions(folder: string, state: string): ProgramOptions {
  return { cwd: join(folder, 'project'), env: { DJANGO_SETTINGS_MODULE: 'settings', HELPDESK_DATA: state } };
}

export async function install(folder: string, version: string): Promise<void> {
  await installPython(folder, [`django-helpdesk==${version}`, 'Django==5.2.20', 'djangorestframework==3.18.3']);
  await cp(new URL('seed', import.meta.url), join(folder, 'project'), { recursive: true });
  const seed = join(folder, 'seed');
  await mkdir(seed);
  await runProgram(venvProgram(folder, 'python'), ['populate.py'], djangoOptions(folder, seed));
}
