// The apps are the folders under `apps/`. Each is loaded only when it is asked for.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { App } from './app.js';

const APPS = fileURLToPath(new URL('apps', import.meta.url));

/** `id` is the name of its folder. */
export type ListedApp = App & { id: string };

export function appIds(): string[] {
  return readdirSync(APPS)
    .filter((id) => existsSync(join(sourceFolder(id), 'index.ts')))
    .sort();
}

export function sourceFolder(id: string): string {
  return join(APPS, id);
}

export async function loadApp(id: string): Promise<ListedApp> {
  if (!appIds().includes(id)) throw new Error(`There is no app "${id}". Choose from ${appIds().join(', ')}.`);
  const module: { default: App } = await import(pathToFileURL(join(sourceFolder(id), 'index.ts')).href);
  return { ...module.default, id };
}

export function latestVersion({ versions }: App): string {
  return versions.at(-1) ?? versions[0];
}
