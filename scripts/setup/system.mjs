import { existsSync, readFileSync } from 'node:fs';
import { quietly } from './steps.mjs';

/** On Linux the distribution, elsewhere the platform. */
export function system() {
  if (process.platform !== 'linux' || !existsSync('/etc/os-release')) return process.platform;
  return /^ID="?(\w+)/m.exec(readFileSync('/etc/os-release', 'utf8'))?.[1];
}

export function isRootOnDebian() {
  return process.getuid?.() === 0 && system() === 'debian';
}

let updated;

export async function aptInstall(...names) {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const apt = (...args) => quietly('apt-get', ['-o', 'DPkg::Lock::Timeout=120', ...args], { env });
  // One unreachable source fails the update, though the others may well have the package.
  updated ??= apt('update').catch(() => {});
  await updated;
  await apt('install', '--yes', '--no-install-recommends', ...names);
}
