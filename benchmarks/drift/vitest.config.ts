// The apps take 700 MB, so this test is left out of `npm test`. `.ci/slow` runs it.
import { mergeConfig } from 'vitest/config';
import { shared } from '../../vitest.config.ts';

export default mergeConfig(shared, { test: { include: ['benchmarks/drift/*.test.ts'] } });
