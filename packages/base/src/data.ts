// Reading untrusted input from a caller or a file.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** For a file that begins with these bytes: by its byte order mark, or else as `unmarked`. It throws on what is not such text. */
export function decoderFor(start: Uint8Array, unmarked = 'utf-8'): InstanceType<typeof TextDecoder> {
  return new TextDecoder(getBOMEncoding(start) ?? unmarked, { fatal: true });
}

/** Decodes a file by its byte order mark, or else as `unmarked`. `undefined` if it is not such text. */
export function decodeText(bytes: Uint8Array, unmarked = 'utf-8'): string | undefined {
  try {
    const text = decoderFor(bytes, unmarked).decode(bytes);
    // NUL is valid UTF-8, but no text format that Engram reads allows it.
    return text.includes('\0') ? undefined : text;
  } catch {
    return undefined;
  }
}

/** `undefined` for text that is not JSON. The parser's own error would quote the text, which may hold a password. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The line at which `JSON.parse` failed, if its error gives a position. */
export function lineOfJsonError(text: string, error: unknown): number | undefined {
  const position = /at position (\d+)/.exec(String(error))?.[1];
  return position === undefined ? undefined : text.slice(0, Number(position)).split(/\r\n?|\n/).length;
}
