// The binding through which the companion script notifies Node. A context has one, which all its wrapped pages share.
import type { BrowserContext, Frame, Page } from 'playwright-core';
import type { Notice } from '../page/notices.js';
import { BINDING, COMPANION } from './scripts.js';

type NoticeListener = (notice: Notice, frame: Frame) => void;

const installed = new WeakMap<BrowserContext, Promise<unknown>>();
const listeners = new WeakMap<Page | BrowserContext, Set<NoticeListener>>();

function deliver({ page, frame }: { page: Page; frame: Frame }, json: string): void {
  const own = listeners.get(page);
  for (const listener of (own?.size ? own : listeners.get(page.context())) ?? []) listener(JSON.parse(json), frame);
}

/** Resolves once every new document in the context will have a companion. */
export function installCompanion(context: BrowserContext): Promise<unknown> {
  const installing =
    installed.get(context) ?? Promise.all([context.exposeBinding(BINDING, deliver), context.addInitScript(COMPANION)]);
  installed.set(context, installing);
  return installing;
}

/** A context's listener gets the notices of its pages that are not wrapped. Returns the function that unsubscribes. */
export function onNotice(source: Page | BrowserContext, listener: NoticeListener): () => void {
  const all = listeners.get(source) ?? new Set();
  listeners.set(source, all.add(listener));
  return () => void all.delete(listener);
}
