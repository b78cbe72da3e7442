import { OBSERVATIONS } from '../observe/stored.js';
import { readEngram } from './engram.js';

/** By kind of entry, what checks a stored value. It gives `undefined` for one that is not valid. */
export const READERS: Readonly<Record<string, (value: unknown) => unknown>> = {
  act: readEngram,
  exists: readEngram,
  [OBSERVATIONS.kind]: OBSERVATIONS.read,
};
