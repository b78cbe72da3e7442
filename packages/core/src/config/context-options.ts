// The options that set one browser context apart from another. `launch` and `connect` take them for the default one.
import { isRecord, type OptionKind, type Redactor } from '@engram/base';
import type { ContextOptions as CdpContextOptions } from '@engram/cdp';
import { boolean, fieldsOf, isString, listOf, number, orJson, text } from './kinds.js';
import type { ContextOptions } from './options.js';
import { readStorageState } from './storage-state.js';

/** A string that `Intl` accepts. */
function knownToIntl(wants: string, use: (value: string) => unknown): OptionKind {
  const accepts = (value: unknown): boolean => {
    try {
      return typeof value === 'string' && Boolean(use(value));
    } catch {
      return false;
    }
  };
  return { wants, accepts };
}

function isCredentials(value: unknown): boolean {
  const { username, password, origin, ...others } = fieldsOf(value);
  const isOrigin = origin === undefined || (isString(origin) && /^https?:\/\//i.test(origin) && URL.canParse(origin));
  return isString(username) && isString(password) && isOrigin && Object.keys(others).length === 0;
}

/** Parses JSON, or a short form whose named groups become the object's members. */
function jsonOr(shortForm: RegExp, convert: (part: string) => unknown = String): OptionKind['parse'] {
  return (given) => {
    const parts = given.startsWith('{') ? undefined : shortForm.exec(given)?.groups;
    return parts ? Object.fromEntries(Object.entries(parts).map(([key, part]) => [key, convert(part)])) : orJson(given);
  };
}

export const CONTEXT_OPTIONS: Record<keyof ContextOptions, OptionKind> = {
  storageState: {
    variable: 'ENGRAM_STORAGE_STATE',
    wants: 'the path of a file, or { cookies, origins }',
    accepts: (value) => text.accepts(value) || isRecord(value),
  },
  httpCredentials: {
    variable: 'ENGRAM_HTTP_CREDENTIALS',
    wants: '{ username, password }, with an origin such as https://example.com if only that may have them',
    written: 'user:password, or {"username": …, "password": …, "origin": …}',
    accepts: isCredentials,
    parse: jsonOr(/^(?<username>[^:]*):(?<password>.*)$/s),
  },
  ignoreHTTPSErrors: { variable: 'ENGRAM_IGNORE_HTTPS_ERRORS', ...boolean },
  locale: {
    variable: 'ENGRAM_LOCALE',
    ...knownToIntl('a language tag, such as de-DE', (value) => Intl.DateTimeFormat.supportedLocalesOf(value)[0]),
  },
  timezoneId: {
    variable: 'ENGRAM_TIMEZONE_ID',
    ...knownToIntl('a time zone, such as Europe/Berlin', (timeZone) => new Intl.DateTimeFormat('en', { timeZone })),
  },
  permissions: { variable: 'ENGRAM_PERMISSIONS', ...listOf(text, "a list of names, such as ['geolocation']") },
  viewport: {
    variable: 'ENGRAM_VIEWPORT',
    wants: '{ width, height } in whole pixels',
    written: 'a size such as 1280x720',
    accepts: (value) => isRecord(value) && [value.width, value.height].every(number(1, 16_384, true).accepts),
    parse: jsonOr(/^(?<width>\d+)\s*[x×,]\s*(?<height>\d+)$/i, Number),
  },
};

/** The options for the driver. A context inherits the instance's settings, but not its storage or credentials. */
export async function contextOptionsFor(
  given: ContextOptions,
  instance: ContextOptions & { downloadDir: string },
  redactor: Redactor,
): Promise<CdpContextOptions> {
  const { storageState, httpCredentials, timezoneId: timeZone = instance.timezoneId } = given;
  if (httpCredentials) redactor.add(httpCredentials.password);
  return {
    httpCredentials,
    ignoreHTTPSErrors: given.ignoreHTTPSErrors ?? instance.ignoreHTTPSErrors,
    locale: given.locale ?? instance.locale,
    permissions: given.permissions ?? instance.permissions,
    viewport: given.viewport ?? instance.viewport,
    // `Intl` accepts a time zone in any case, but Chrome needs the canonical spelling.
    timezoneId: timeZone && new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone,
    storageState: storageState ? await readStorageState(storageState) : undefined,
    downloadDir: instance.downloadDir,
  };
}
