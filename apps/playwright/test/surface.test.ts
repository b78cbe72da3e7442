import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

const REPORTS = new URL('../../../api/', import.meta.url);

// No report holds what is internal, so a change to such a type would reach users unseen.
it.each(readdirSync(REPORTS).filter((name) => name.endsWith('.api.md')))('%s names no internal entry', (name) => {
  expect(readFileSync(new URL(name, REPORTS), 'utf8')).not.toMatch(/@engram\/\w+\/internal/);
});
