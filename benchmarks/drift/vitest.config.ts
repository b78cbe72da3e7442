// The apps take 700 MB, so this test is left out of `npm test`. `.ci/run` runs it.
import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({ ...base, test: { ...base.test, include: ['benchmarks/drift/*.test.ts'] } });
