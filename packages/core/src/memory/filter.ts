import { type Kind, oneOf, text } from '../config/kinds.js';

export interface MemoryFilter {
  /** Any address on the site. */
  site?: string;
  kind?: 'act' | 'exists' | 'extract' | 'observe' | 'task' | 'popups';
  /** The instruction or the intent as it was given, with any values, or a task's name. */
  instruction?: string;
}

export const FILTER: Record<keyof MemoryFilter, Kind> = {
  site: text,
  kind: oneOf('act', 'exists', 'extract', 'observe', 'task', 'popups'),
  instruction: text,
};
