// These install real server apps, so they are left out of `npm test`.
import { mergeConfig } from 'vitest/config';
import { shared } from '../../vitest.config.ts';

export default mergeConfig(shared, { test: { include: ['benchmarks/field/**/*.test.ts'] } });
