// The first steps in a document pay for a scan, and for compiling the runtime. A page that is idle pays in advance, by
// rehearsing what a step reads. Nothing is focused, scrolled or kept.

import type { Owner, Target } from '@engram/protocol';
import { targetInWords } from '@engram/protocol';
import { steadyWords } from '@engram/protocol/screens';
import { warmUpActionability } from './actions/actionability.js';
import { screenNow } from './actions/history.js';
import { changes } from './changes.js';
import { meaningOf } from './handles.js';
import { isInPlace, matchesOf, queryByName } from './match/find.js';
import { fitsScreen } from './match/screens.js';
import { screenFactsOf } from './match/step-screens.js';
import { forgetReadings } from './memo.js';
import { pageStatus } from './read/messages.js';
import { nameOf } from './read/names.js';
import { targetRole } from './read/roles.js';
import { isVisible } from './read/visibility.js';
import { recordOf, titleOf } from './structure/containers.js';
import { roots } from './tree.js';
import { gestureDataOf } from './writes/gesture-data.js';

/** One of each is rehearsed on, a task at a time, so that a step that comes meanwhile waits for one at most. */
const SAMPLES = ['input:not([type=hidden])', 'button', 'select', 'input[type=checkbox]'];
/** Among more than this, a whole search would keep the page busy. */
const FEW_ALIKE = 30;

let hasBegun = false;

function targetFor(control: Element): Target {
  const record = recordOf(control);
  const text = titleOf(record);
  const owners: Owner[] = record && text ? [{ kind: record.kind, keys: [{ text, title: true }], binds: 'named' }] : [];
  return { role: targetRole(control), name: nameOf(control), owners, look: { tag: control.localName } };
}

function rehearse(control: Element): void {
  const target = targetFor(control);
  if (document.getElementsByTagName(control.localName).length <= FEW_ALIKE && target.owners.length === 0)
    matchesOf(target);
  else for (const each of queryByName(target, control.parentElement ?? control).slice(0, 1)) isInPlace(target, each);
  targetInWords(target);
  fitsScreen({ route: '', query: {}, headline: [], shape: '', named: true }, control);
  meaningOf(control);
  warmUpActionability(control);
  screenNow();
  const { headline, sections } = screenFactsOf(control);
  for (const heading of [headline ?? '', ...sections]) steadyWords(heading, []);
  gestureDataOf(control, control.localName === 'button', 'all');
  if (control.localName === 'button') pageStatus();
}

function inIdleTime([selector, ...rest]: string[]): void {
  if (selector === undefined) return;
  requestIdleCallback(() => {
    if (hasBegun) return;
    forgetReadings();
    roots();
    const control = document.querySelector(selector);
    if (control && isVisible(control)) rehearse(control);
    forgetReadings();
    inIdleTime(rest);
  });
}

export function warmUpWhenIdle(): void {
  if (window !== top || typeof requestIdleCallback !== 'function') return;
  const loaded = (): void => {
    // A page that has not changed since now is known to be at rest.
    changes();
    inIdleTime(SAMPLES);
  };
  addEventListener('load', loaded, { once: true });
}

/** A real call has come, and does what was left to do. */
export function stopWarmingUp(): void {
  hasBegun = true;
}
