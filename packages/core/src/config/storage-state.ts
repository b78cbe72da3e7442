// Reads and writes cookies and local storage in Playwright's format.
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { badOption, decodeText, isRecord, parseJson } from '@engram/base';
import type { StorageState } from '@engram/cdp';
import { cannotWrite } from './files.js';
import { fieldsOf, isString } from './kinds.js';

type StoredCookie = StorageState['cookies'][number];

const SAME_SITE: Record<string, StoredCookie['sameSite']> = { strict: 'Strict', none: 'None', no_restriction: 'None' };

function bad(problem: string): Error {
  const remedy = "Give a file written by engram.storageState({ path }) or by Playwright's context.storageState().";
  return badOption('storageState', problem, remedy);
}

async function parse(path: string): Promise<unknown> {
  const bytes = await readFile(path).catch(({ code }: NodeJS.ErrnoException) => {
    throw bad(`names ${path}, which ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}`);
  });
  const state = parseJson(decodeText(bytes) ?? '');
  if (state === undefined) throw bad(`names ${path}, which is not valid JSON`);
  return state;
}

function toCookie(cookie: unknown, index: number): StoredCookie {
  const { url, httpOnly, secure, sameSite } = fieldsOf(cookie);
  const host = isString(url) && URL.canParse(url) ? new URL(url).hostname : undefined;
  const { name, value, domain = host, path = '/', expires = -1 } = fieldsOf(cookie);
  const isExpiry = typeof expires === 'number' || expires === null;
  if (!(isString(name) && isString(value) && isString(domain) && isString(path) && isExpiry)) {
    const lacks = 'without a name, value and domain as strings, or whose expiry is not a number';
    throw bad(`has a cookie (number ${index + 1}) ${lacks}`);
  }
  return {
    ...{ name, value, domain, path, expires: expires ?? -1, httpOnly: httpOnly === true, secure: secure === true },
    sameSite: SAME_SITE[String(sameSite).toLowerCase()] ?? 'Lax',
  };
}

function toOrigin(entry: unknown, index: number): StorageState['origins'][number] {
  const { origin, localStorage = [] } = fieldsOf(entry);
  const isItem = (item: unknown): boolean => isRecord(item) && isString(item.name) && isString(item.value);
  const isOrigin = isString(origin) && /^https?:/.test(origin) && URL.canParse(origin);
  if (isOrigin && Array.isArray(localStorage) && localStorage.every(isItem))
    return { origin: new URL(origin).origin, localStorage };
  throw bad(`has an origin (number ${index + 1}) that is not { origin, localStorage: [{ name, value }] }`);
}

export async function readStorageState(given: StorageState | string): Promise<StorageState> {
  const state = typeof given === 'string' ? await parse(given) : given;
  const { cookies = [], origins = [] } =
    isRecord(state) && ('cookies' in state || 'origins' in state) ? state : { cookies: null, origins: null };
  if (!Array.isArray(cookies) || !Array.isArray(origins)) throw bad('is not { cookies: […], origins: […] }');
  return { cookies: cookies.map(toCookie), origins: origins.map(toOrigin) };
}

/** It holds logins, so only its owner may read it. */
export async function writeStorageState(path: string, state: StorageState): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, `${JSON.stringify(state, null, 2)}\n`, { mode: 0o600 });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw cannotWrite('path', path, error);
  }
}
