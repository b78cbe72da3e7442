import { OBSERVATIONS } from '../observe/stored.js';
import { readStoredInstruction } from './stored.js';

/** The validator for each kind of entry. It returns `undefined` for a value that is not valid. */
export const INSTRUCTION_READERS: Readonly<Record<string, (value: unknown) => unknown>> = {
  act: readStoredInstruction,
  exists: readStoredInstruction,
  [OBSERVATIONS.kind]: OBSERVATIONS.read,
};
