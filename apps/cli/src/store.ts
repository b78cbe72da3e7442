// The options, the browser and the memory that the flags and the environment name.
import { existsSync, statSync } from 'node:fs';
import { type CallOptions, Engram, type EngramOptions, type OpenMemory } from '@engram/core';
import { configure, parseOptions } from '@engram/core/host';
import type { BrowserFlags, StoreFlags } from './commands/declare.js';
import { note } from './terminal.js';

function storeAt(place: string): EngramOptions {
  if (/^redis[\w+-]*:\/\//i.test(place)) return { cacheBackend: 'redis', redisUrl: place };
  const isFolder = /[/\\]$/.test(place) || statSync(place, { throwIfNoEntry: false })?.isDirectory();
  return { cacheBackend: isFolder ? 'files' : 'sqlite', cachePath: place };
}

/** A flag of its own beats `--option`. */
export function optionsFrom({ store, scope, option }: StoreFlags): EngramOptions {
  return { ...parseOptions(option), ...(scope !== undefined && { scope }), ...(store !== undefined && storeAt(store)) };
}

export function openBrowser({ headed, cdpUrl }: BrowserFlags, options: EngramOptions & CallOptions): Promise<Engram> {
  return cdpUrl === undefined
    ? Engram.launch({ ...options, ...(headed && { headless: false }) })
    : Engram.connect(cdpUrl, options);
}

/** The path, if nothing is there. */
export function missingStore(flags: StoreFlags): string | undefined {
  const { cacheBackend, cachePath } = configure(optionsFrom(flags));
  return cacheBackend === 'redis' || existsSync(cachePath) ? undefined : cachePath;
}

export async function withMemory<T>(options: EngramOptions, work: (memory: OpenMemory) => Promise<T>): Promise<T> {
  const memory = await Engram.openMemory(options);
  return work(memory).finally(() => memory.close());
}

/** It writes nothing, and makes no store where there is none. */
export function readMemory<T>(flags: StoreFlags, work: (memory: OpenMemory) => Promise<T>): Promise<T> {
  const options: EngramOptions = { ...optionsFrom(flags), mode: 'frozen' };
  const missing = missingStore(flags);
  if (!missing) return withMemory(options, work);
  note(`There is no memory at ${missing} yet.`, 'dim');
  // The library would say the same, in terms of a mode that the user did not choose.
  return withMemory({ ...options, logLevel: 'error' }, work);
}

export function changeMemory<T>(flags: StoreFlags, work: (memory: OpenMemory) => Promise<T>): Promise<T> {
  return withMemory(optionsFrom(flags), work);
}
