// Takes one snapshot of a page and its frames, and removes the known secrets from it.
import type { Call, Redactor } from '@engram/base';
import { type Content, eachPart, type PageSnapshot, type Part, type SnapshotOptions } from '@engram/protocol/snapshot';
import { DETACHED, type Driver } from '../driver/port.js';
import { enterAll, type FrameScope } from '../find/frames.js';
import { unroll } from './unroll.js';

export interface ReadOptions extends SnapshotOptions {
  redactor: Redactor;
  /** Opens closed shadow roots first. */
  pierceClosedRoots?: boolean;
  /** Scrolls through each virtualised list. One that was read whole loses its `window`. */
  unrolls?: boolean;
}

/** The document that some handles belong to. */
export type DocumentOrigin = Pick<PageSnapshot, 'timeOrigin' | 'judged'> & { scope: FrameScope };

/** By the `body` of each document that has been read. */
export const origins: WeakMap<Part, DocumentOrigin> = new WeakMap();

function redact(body: Part, redactor: Redactor): void {
  const clean = <T extends Content | null>(content: T): T =>
    typeof content === 'string' ? (redactor.text(content) as T) : content;
  eachPart(body, (part) => {
    const { aria, table } = part;
    for (const key of ['name', 'label', 'href', 'src', 'date', 'icon'] as const) part[key] &&= clean(part[key]);
    part.marks &&= part.marks.filter((mark) => !redactor.finds(mark));
    part.parts &&= part.parts.map(clean);
    if (aria) Object.assign(aria, redactor.data({ name: aria.name, details: aria.details }));
    if (table)
      Object.assign(table, { columns: redactor.data(table.columns), rows: table.rows.map((row) => row.map(clean)) });
  });
}

async function readFrame(
  call: Call,
  driver: Driver,
  scope: FrameScope,
  options: ReadOptions,
): Promise<PageSnapshot | undefined> {
  const { frame } = scope;
  const { interactive, sentences } = options;
  if (options.pierceClosedRoots) await frame.pierceClosedRoots(call);
  const snapshot = await frame.invoke(call, 'snapshot', { interactive, sentences });
  if (snapshot === DETACHED) return undefined;
  const { body, judged, timeOrigin } = snapshot;
  origins.set(body, { scope, judged, timeOrigin });
  if (options.unrolls) await unroll(call, driver, frame, body);

  const iframes: { handle: number; part: Part }[] = [];
  // Looking for frames means a walk of every cell, which a long extraction with none should not pay for.
  if (frame.hasChildren || interactive)
    eachPart(body, (part) => part.frame !== undefined && iframes.push({ handle: part.frame, part }));
  for (const [{ part }, child] of await enterAll(call, scope, iframes)) {
    const inner = await readFrame(call, driver, child, options);
    part.parts = inner && [inner.body];
    snapshot.sealed ||= inner?.sealed === true;
  }
  for (const { part } of iframes) if (part.aria && !part.parts) part.aria.states = ['unavailable'];
  return snapshot;
}

/** `undefined` if the document went away meanwhile. */
export async function readSnapshot(
  call: Call,
  driver: Driver,
  options: ReadOptions,
): Promise<PageSnapshot | undefined> {
  const { redactor } = options;
  const snapshot = await readFrame(call, driver, { frame: driver.main }, options);
  if (snapshot && !redactor.isEmpty) redact(snapshot.body, redactor);
  return snapshot && { ...snapshot, title: redactor.text(snapshot.title) };
}

/** A snapshot to act on. If the document goes away meanwhile, it is of the next one. */
export async function readInteractive(call: Call, driver: Driver, options: ReadOptions): Promise<PageSnapshot> {
  for (;;) {
    const snapshot = await readSnapshot(call, driver, { ...options, interactive: true, pierceClosedRoots: true });
    if (snapshot) return snapshot;
  }
}
