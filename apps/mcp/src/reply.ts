// A tool's reply: a few lines that say what happened, and then the page or the data. It never outgrows its limit.
import type { CallToolResult } from '@modelcontextprotocol/server';

/** Kept for the lines that say what happened, and for those around the page. */
const SHARE_OF_NOTES = 0.15;
const CAPTION_ROOM = 700;
const CUT = '\n… cut here, at the limit of a reply';

/** Never ends on half of a character. */
function start(text: string, length: number): string {
  const room = Math.max(0, length);
  return text.slice(0, new Intl.Segmenter().segment(text.slice(0, room + 8)).containing(room)?.index ?? room);
}

function within(text: string, limit: number): string {
  return text.length <= limit ? text : start(text, limit - CUT.length) + CUT;
}

/** Someone else's text, which can neither end its line nor run on. */
export function quoted(text: string, limit = 200): string {
  return JSON.stringify(text.length <= limit ? text : `${start(text, limit)}…`);
}

export function numbered(steps: readonly { description: string }[]): string {
  return steps.map(({ description }, index) => `${index + 1}. ${description}`).join('\n');
}

/** Something that the server itself refuses. Its message is for the client, and ends with the remedy. */
export class ToolRefusal extends Error {}

export class ToolReply {
  body = '';
  png: Buffer | undefined;
  readonly #limit: number;
  readonly #lines: string[] = [];
  #failed = false;

  constructor(limit: number) {
    this.#limit = limit;
  }

  get roomForPage(): number {
    return Math.floor(this.#limit * (1 - SHARE_OF_NOTES)) - CAPTION_ROOM;
  }

  /** What happened, without the page. */
  get summary(): string {
    return this.#lines.join('\n');
  }

  say(line: string | undefined): this {
    if (line !== undefined) this.#lines.push(line);
    return this;
  }

  fail(why: string): this {
    this.#lines.unshift(why);
    this.#failed = true;
    return this;
  }

  toResult(notes: readonly string[]): CallToolResult {
    const body = within(this.body, this.roomForPage + CAPTION_ROOM);
    const lines = within([...notes, ...this.#lines].join('\n'), this.#limit - body.length - 1);
    const text = [lines, body].filter(Boolean).join('\n').toWellFormed();
    const content: CallToolResult['content'] = [{ type: 'text', text }];
    if (this.png) content.push({ type: 'image', mimeType: 'image/png', data: this.png.toString('base64') });
    return { content, ...(this.#failed && { isError: true }) };
  }
}
