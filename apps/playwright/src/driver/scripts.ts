/// <reference path="../bundle.d.ts" />
// The scripts that go into each document. Playwright can run them only in the page's own world.
import { randomBytes } from 'node:crypto';
import { pageScripts, recordingHooks } from '@engram/injected';
import companion from '../page/index.ts?bundle';

/** Names the runtime's global. It differs by process, so that two can share a browser. */
const NAME = `__e${randomBytes(6).toString('hex')}`;
const { runtime, probe } = pageScripts(NAME);

/** The runtime must not use the page's versions of these: its timers would count as the page's, or never run. */
const NATIVES = 'setTimeout, clearTimeout, requestAnimationFrame, requestIdleCallback, performance, scheduler';
/** Some pages overwrite these globals with their own. */
const CLASSES = 'Map, Set, Promise, Node, Text, Element, Event, MutationObserver';

const COMPANION_NAME = `${NAME}Companion`;
export const BINDING = `${NAME}Notify`;

const hidden = (name: string, value: string): string =>
  `Object.defineProperty(globalThis, '${name}', { value: ${value}, writable: true })`;

/** It is small, and goes into every page of the context, since a popup cannot be prepared in any other way. */
export const COMPANION = `globalThis.${COMPANION_NAME} || (() => {
  const { ${NATIVES}, ${CLASSES} } = Object.assign(Object.create(null), ...'${NATIVES}, ${CLASSES}'.split(', ').map(
    (name) => ({ [name]: globalThis.__pwClock?.builtins?.[name] ?? globalThis[name] }),
  ));
  ${companion};
  ${hidden(COMPANION_NAME, `bundle.install('${NAME}', { ${NATIVES}, ${CLASSES} })`)};
  ${probe}
})();`;

export const RUNTIME = `${COMPANION}
globalThis.${NAME} || ${COMPANION_NAME}.untracked(() => {
  const { ${NATIVES}, ${CLASSES} } = ${COMPANION_NAME}.natives;
  ${hidden(NAME, 'undefined')};
  ${runtime}
});`;

/** A call of one of the companion's methods. It gives `undefined` in a document that has no runtime yet. */
export function companionCall(method: string, ...args: unknown[]): string {
  return `globalThis.${NAME} && ${COMPANION_NAME}.${method}(${args.map((arg) => JSON.stringify(arg)).join()})`;
}

/** Like `companionCall`. It gives true if the document has had input that was not recorded. */
export function startRecordingCall(knownValues: readonly string[]): string {
  return `globalThis.${NAME} && ${COMPANION_NAME}.record(${JSON.stringify(knownValues)}, () => { ${recordingHooks(`${NAME}Recorded`)} })`;
}
