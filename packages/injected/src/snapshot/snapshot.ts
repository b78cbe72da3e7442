import type { PageSnapshot, SnapshotOptions } from '@engram/protocol/snapshot';
import { judgedDigest } from '../match/screens.js';
import { mask } from '../read/secret-fields.js';
import { rescan, roots } from '../tree.js';
import { dataPart } from './data.js';
import { interactivePart } from './interactive.js';

export function snapshot({ interactive, sentences = false }: SnapshotOptions): PageSnapshot {
  if (interactive) rescan();
  const root = document.body;
  const body = (root && (interactive ? interactivePart(root, sentences) : dataPart(root))) ?? { tag: 'body' };
  if (document.readyState === 'loading') body.role = 'busy';
  return {
    body,
    title: mask(document.title),
    lang: document.documentElement?.lang ?? '',
    sealed: roots().some((each) => 'mode' in each && each.mode === 'closed'),
    timeOrigin: performance.timeOrigin,
    judged: interactive ? judgedDigest() : '',
  };
}
