import { describe, expect, it } from 'vitest';
import { install, start } from '../../test/processes.js';
import { scratchFile } from '../../test/scratch.js';

/** What opening a store says, with this better-sqlite3 on a Node that has this Node-API version. */
function openWith(version: string, source: string, napi: number): Promise<unknown> {
  const script = `
    Object.defineProperty(process.versions, 'napi', { value: '${napi}' });
    say(await SqliteStore.open(path).catch(String));
  `;
  const main = install(script, { 'package.json': JSON.stringify({ version }), 'index.js': source });
  return start(main, scratchFile()).heard();
}

const UNBUILT = 'module.exports = class { constructor() { throw new Error("Could not locate the bindings file"); } }';

describe('better-sqlite3', () => {
  it('is refused unloaded at version 13 below Node-API 10, where it would crash', async () => {
    expect(await openWith('13.2.0', 'process.exit(139)', 9)).toMatch(
      /^EngramStoreError \[store_unavailable\]: better-sqlite3 13.2.0 would crash.*Node 22.14.*better-sqlite3@12/s,
    );
  });

  it.each([
    ['12.11.1', 9],
    ['13.2.0', 10],
  ])('is loaded at %s on Node-API %i, and a missing addon is explained', async (version, napi) => {
    expect(await openWith(version, UNBUILT, napi)).toMatch(/could not be loaded.*locate the bindings.*npm rebuild/s);
  });
});
