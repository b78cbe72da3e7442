// Reads a page and its frames as one tree of lines, without secrets.
import type { Call, Redactor } from '@engram/base';
import type { OutlineNode } from '@engram/protocol';
import { DETACHED, type Frame, type PageResult } from '../driver/port.js';
import { enterAll, type FrameScope } from '../find/locate.js';
import type { Line } from './render.js';

export interface PageLine extends Line {
  /** Its frame, a digest of that frame's text, and what tells its document from the frame's others. */
  origin?: { scope: FrameScope; judged: string; born: number };
  children?: PageLine[];
}

export interface Tree {
  title: string;
  lines: PageLine[];
}

type Form = 'snapshot' | 'legibleSnapshot';

async function snapshotOf(call: Call, frame: Frame, insist: boolean, form: Form): Promise<PageResult<'snapshot'>> {
  for (;;) {
    await frame.pierceClosedRoots(call);
    const snapshot = await frame.invoke(call, form);
    if (snapshot !== DETACHED) return snapshot;
    if (!insist) return { title: '', nodes: [], judged: '', born: 0 };
  }
}

/** `onLine` is given each line as it is made: a document's own first, and then those of its frames. */
export async function readTree(
  call: Call,
  scope: FrameScope,
  redactor: Redactor,
  onLine?: (line: PageLine) => void,
  form: Form = 'snapshot',
): Promise<Tree> {
  const { title, nodes, judged, born } = await snapshotOf(call, scope.frame, scope.via === undefined, form);
  const origin = { scope, judged, born };
  const frames: PageLine[] = [];
  const toLine = ({ children, ...node }: OutlineNode): PageLine => {
    const line: PageLine = { ...node, name: redactor.text(node.name), details: redactor.data(node.details), origin };
    onLine?.(line);
    if (node.role === 'iframe') frames.push(line);
    return Object.assign(line, { children: children?.map(toLine) });
  };
  const lines = nodes.map(toLine);
  for (const [line, inner] of await enterAll(call, scope, frames))
    line.children = (await readTree(call, inner, redactor, onLine, form)).lines;
  for (const line of frames) if (!line.children) line.flags = ['unavailable'];
  return { title: redactor.text(title), lines };
}
