import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from '../../setup/program.js';
import { installPython, venvProgram } from '../../setup/python.js';

/** How to run the Django project in `folder` on the database and uploads in `data`. */
export function project(folder: string, data: string): { cwd: string; env: Record<string, string> } {
  return { cwd: join(folder, 'project'), env: { DJANGO_SETTINGS_MODULE: 'settings', WAGTAIL_DATA: data } };
}

export async function install(folder: string, version: string): Promise<void> {
  await installPython(folder, [`wagtail==${version}`, 'Django==5.2.20']);
  // Each version writes its own migrations into the project, so it gets a copy.
  await cp(new URL('seed', import.meta.url), join(folder, 'project'), { recursive: true });
  await mkdir(join(folder, 'seed'));
  await runProgram(venvProgram(folder, 'python'), ['populate.py'], project(folder, join(folder, 'seed')));
}
