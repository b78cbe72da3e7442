import type { PageSnapshot, SnapshotOptions } from '@engram/protocol/snapshot';
import { judgedDigest } from '../match/judged.js';
import { mask } from '../read/secret-fields.js';
import { rescan, roots } from '../tree.js';
import { DATA_READER } from './data.js';
import { interactiveReader } from './interactive.js';
import { Visit } from './walk.js';

export function snapshot({ interactive, sentences = false }: SnapshotOptions): PageSnapshot {
  if (interactive) rescan();
  const reader = interactive ? interactiveReader(sentences) : DATA_READER;
  const body = (document.body && new Visit(reader, document.body).part()) ?? { tag: 'body' };
  if (document.readyState === 'loading') body.role = 'busy';
  return {
    body,
    title: mask(document.title),
    lang: document.documentElement?.lang ?? '',
    sealed: roots().some((each) => 'mode' in each && each.mode === 'closed'),
    timeOrigin: performance.timeOrigin,
    judged: interactive && !sentences ? judgedDigest(undefined, body) : '',
  };
}
