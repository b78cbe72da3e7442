import { lazily } from '@engram/base';

/** A run that succeeds never loads it. */
export const loadReport = lazily(() => import('./report.js'));
