import { MemoryStore } from '@engram/cache';
import { Engram } from '@engram/core';
import { fakeModel } from '@engram/llm';
import { beforeAll, describe, expect, it } from 'vitest';
import { figures, oneLine, WANTED_SHARE } from '../../../testing/mutations/report.mjs';
import { runCases } from '../../../testing/mutations/run.mjs';
// Keeps a developer's own settings out.
import './scene.js';

const CASES = 300;
const HINT = 'To see a case: node benchmarks/mutations.mjs --case SEED, with --tasks for a recorded step';

describe.each([
  ['a remembered instruction', CASES, false],
  ['a recorded step', CASES / 2, true],
])('%s, on generated pages that have changed at random', (_, count, asTask) => {
  let results = [];
  beforeAll(async () => {
    results = await runCases({ Engram, MemoryStore, fakeModel }, { first: 0, count, asTask });
    expect(results).toHaveLength(count);
  }, 240_000);

  it('never acts on the wrong element, nor at all once the meaning is gone', () => {
    expect(figures(results).wrong.map(oneLine), HINT).toEqual([]);
  });

  it('is done without rules or a model in at least 98% of the cases that keep the meaning', () => {
    const { share, undone } = figures(results);
    expect(share, [HINT, ...undone.map(oneLine)].join('\n')).toBeGreaterThanOrEqual(WANTED_SHARE);
  });
});
