// Reads a page with its frames, and takes the known secrets out of it.
import type { Call, Redactor } from '@engram/base';
import { type Content, eachPart, type PageSnapshot, type Part } from '@engram/protocol/snapshot';
import { DETACHED, type Frame } from '../driver/port.js';
import { answeringFrames } from '../find/frames.js';
import { unroll } from './unroll.js';

export interface ReadOptions {
  redactor: Redactor;
  /** Opens closed shadow roots first. */
  pierceClosedRoots?: boolean;
  /** Scrolls through each virtualised list. One that was read whole loses its `window`. */
  unrolls?: boolean;
}

function redact(body: Part, redactor: Redactor): void {
  const clean = <T extends Content | null>(content: T): T =>
    typeof content === 'string' ? (redactor.text(content) as T) : content;
  eachPart(body, (part) => {
    for (const key of ['name', 'label', 'href', 'src', 'date'] as const) part[key] &&= redactor.text(part[key]);
    part.marks &&= part.marks.filter((mark) => !redactor.finds(mark));
    part.parts &&= part.parts.map(clean);
    if (!part.table) return;
    part.table.columns = redactor.data(part.table.columns);
    part.table.rows = part.table.rows.map((row) => row.map(clean));
  });
}

async function readFrame(call: Call, frame: Frame, options: ReadOptions): Promise<PageSnapshot | undefined> {
  if (options.pierceClosedRoots) await frame.pierceClosedRoots(call);
  const content = await frame.invoke(call, 'content');
  if (content === DETACHED) return undefined;
  if (options.unrolls) await unroll(call, frame, content.body);
  const frames: Part[] = [];
  if (frame.hasChildren) eachPart(content.body, (part) => part.frame !== undefined && frames.push(part));
  const children = await answeringFrames(
    call,
    frame,
    frames.map((part) => part.frame as number),
  );
  for (const [at, part] of frames.entries()) {
    const child = children[at];
    const inner = child && (await readFrame(call, child, options));
    part.parts = inner && [inner.body];
    content.sealed ||= inner?.sealed === true;
  }
  return content;
}

/** `undefined` if the document went away meanwhile. */
export async function readSnapshot(call: Call, main: Frame, options: ReadOptions): Promise<PageSnapshot | undefined> {
  const content = await readFrame(call, main, options);
  if (!content || options.redactor.isEmpty) return content;
  redact(content.body, options.redactor);
  return { ...content, title: options.redactor.text(content.title) };
}
