// Agent VCR's files: JSON Lines, with one session and a frame for each thing that happened.

import { randomUUID } from 'node:crypto';
import { decodeText, type EngramConfigError, invalidArgument } from '@engram/base';
import * as z from '@engram/protocol/zod';

const VERSION = '1.0.0';

export interface VcrFrame {
  /** Such as `tool:click`. */
  name: string;
  input: Record<string, unknown>;
  output: Record<string, unknown>;
  /** Milliseconds since the epoch. */
  at?: number;
  latencyMs?: number;
  error?: string;
}

export interface Vcr {
  /** The session's `metadata`, over whatever else its line holds. */
  about: Record<string, unknown>;
  tokens?: number;
  frames: VcrFrame[];
}

const state = z.record(z.string(), z.unknown());
const line = z.object({ type: z.unknown(), data: z.optional(z.unknown()) });
const session = z.looseObject({ metadata: z.nullish(state), frame_count: z.nullish(z.number()) });
// terx leaves out the session's id, which Agent VCR requires.
const frame = z.object({
  node_name: z.string(),
  input_state: state,
  output_state: state,
  timestamp: z.nullish(z.string()),
});

/** Agent VCR reserves the key `__type__`, so such keys gain an underscore on the way out, and lose it on the way in. */
function withKeys(value: unknown, rename: (key: string) => string): unknown {
  if (Array.isArray(value)) return value.map((item) => withKeys(item, rename));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [rename(key), withKeys(item, rename)]));
}

export function writeVcr({ about, tokens = 0, frames }: Vcr): string {
  const id = randomUUID();
  const began = frames[0]?.at ?? Date.now();
  const escaped = (value: unknown): unknown => withKeys(value, (key) => key.replace(/^__type__+$/, '$&_'));
  const head = {
    schema_version: VERSION,
    session_id: id,
    created_at: new Date(began).toISOString(),
    metadata: escaped(about),
    tags: ['engram'],
    frame_count: frames.length,
    total_tokens: tokens,
  };
  // The reader sorts frames by time, so each is at least a microsecond after the last.
  let micros = 0;
  const lines = frames.map(({ name, input, output, at = began, latencyMs = 0, error }, index) => {
    micros = Math.max(micros + 1, Math.round(at * 1000));
    return {
      schema_version: VERSION,
      session_id: id,
      frame_id: `${id}-${index}`,
      parent_frame_id: index === 0 ? null : `${id}-${index - 1}`,
      timestamp: new Date(Math.floor(micros / 1000))
        .toISOString()
        .replace('Z', `${String(micros % 1000).padStart(3, '0')}+00:00`),
      frame_type: error === undefined ? 'tool' : 'error',
      node_name: name,
      input_state: escaped(input),
      output_state: escaped(output),
      metadata: { latency_ms: latencyMs, error_message: error },
    };
  });
  // Python's reader would break a line at the separators that JSON leaves as they are.
  const encoded = (value: unknown): string =>
    JSON.stringify(value).replace(
      /[\u0085\u2028\u2029]/g,
      (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
  return [{ type: 'session', data: head }, ...lines.map((data) => ({ type: 'frame', data }))]
    .map((each) => `${encoded(each)}\n`)
    .join('');
}

export function badFile(problem: string, remedy = 'Export it again, and copy it whole.'): EngramConfigError {
  return invalidArgument(`this .vcr file ${problem}`, `Nothing was imported. ${remedy}`);
}

function textOf(file: string | Uint8Array): string {
  if (typeof file === 'string') return file.replace(/^\ufeff/, '');
  if (!(file instanceof Uint8Array)) throw badFile('is neither text nor bytes', 'Pass the contents of the file.');
  const text = decodeText(file);
  if (text === undefined) throw badFile('is not UTF-8 or UTF-16 text');
  return text;
}

function parsed<T>(schema: z.ZodMiniType<T>, read: () => unknown, number: number): T {
  try {
    return schema.parse(read());
  } catch {
    throw badFile(`has a line that is cut short or is no part of the format: line ${number}`);
  }
}

/** Reads Agent VCR's own files, and terx's dialect. */
export function readVcr(file: string | Uint8Array): Vcr {
  const heads: z.output<typeof session>[] = [];
  const frames: VcrFrame[] = [];
  const restored = (value: unknown): Record<string, unknown> =>
    withKeys(value, (key) => key.replace(/^(__type__+)_$/, '$1')) as Record<string, unknown>;
  const lines = textOf(file).split(/\r\n|\r|\n/);
  for (const [index, text] of lines.entries()) {
    if (text.trim() === '') continue;
    const { type, data } = parsed(line, () => JSON.parse(text.trim()), index + 1);
    if (type === 'session') heads.push(parsed(session, () => data, index + 1));
    if (type !== 'frame') continue;
    const { node_name: name, input_state, output_state, timestamp } = parsed(frame, () => data, index + 1);
    const micros = Number(/\.\d{3}(\d{3})/.exec(timestamp ?? '')?.[1] ?? 0);
    frames.push({
      name,
      input: restored(input_state),
      output: restored(output_state),
      at: Date.parse(timestamp ?? '') + micros / 1000 || undefined,
    });
  }
  const [head] = heads;
  if (!head || heads.length > 1)
    throw badFile(
      `has ${heads.length} session lines, where it needs one`,
      'Pass the contents of one file, not its path.',
    );
  const { metadata, frame_count: count, ...rest } = head;
  if (count && count !== frames.length) throw badFile(`should have ${count} frames, and has ${frames.length}`);
  return {
    about: { ...rest, ...restored(metadata ?? {}) },
    frames: frames.every(({ at }) => at) ? frames.sort((a, b) => (a.at ?? 0) - (b.at ?? 0)) : frames,
  };
}
