import { join } from 'node:path';
import { runProgram } from './program.js';

/** Makes a virtual environment in `folder` with these pinned packages, such as `Trac==1.6`. */
export async function installPython(folder: string, packages: string[]): Promise<void> {
  await runProgram('python3', ['-m', 'venv', join(folder, 'venv')]);
  await runProgram(venvProgram(folder, 'pip'), ['install', '--quiet', '--disable-pip-version-check', ...packages]);
}

/** The path of `python`, or of a program that a package brought. */
export function venvProgram(folder: string, name: string): string {
  return join(folder, 'venv', 'bin', name);
}
