// Tells the caller's script from the page's by the stack. A page's frames have a URL, and the caller's have none.
import type { ScriptAuthor } from '@engram/dom';

const SCRIPT_URL = /\b(?:https?|file|blob|data|about|webpack[\w-]*):/;
const AWAITING = /^\s*at (?:async |new Promise|Promise\.)/;
const FRAMES_READ = 100;

export function author(): ScriptAuthor {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = FRAMES_READ;
  const stack = String(new Error().stack);
  Error.stackTraceLimit = limit;
  const frames = stack.split('\n').filter((line) => line.trim() !== '' && !AWAITING.test(line));
  if (SCRIPT_URL.test(frames.at(-1) ?? '')) return undefined;
  return frames.some((frame) => SCRIPT_URL.test(frame)) ? 'through' : 'directly';
}
