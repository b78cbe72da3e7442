// Announces navigations, forms, windows and downloads as the page asks for them. Playwright reports them only later.
import { intercept } from './intercept.js';
import type { Notify } from './notices.js';

const OPENABLE = /^(?:https?|file|about|blob):/;

/** Returns a function that announces the events whose dispatch has finished since. */
export function watchNavigations(notify: Notify, defer: (work: () => void) => void): () => void {
  const { navigation } = globalThis;
  const named = new Set<string>();
  let undecided: { event: Event; announce(): void }[] = [];

  /** Whether an event was cancelled is known only after the page's own listeners. */
  const flush = (): void => {
    const decided = undecided.filter(({ event }) => event.eventPhase === Event.NONE);
    undecided = undecided.filter((each) => !decided.includes(each));
    for (const { event, announce } of decided) if (!event.defaultPrevented) announce();
  };
  const unlessCancelled = (event: Event, announce: () => void): void => {
    undecided.push({ event, announce });
    defer(flush);
  };

  /** Says whether a target means this frame. If it means a new window, that is announced. */
  const staysIn = (given: string | null | undefined, url: string): boolean => {
    const target = given || (document.querySelector('base')?.target ?? '');
    if (/^(?:_self)?$/i.test(target)) return true;
    const isKnown =
      /^_(?:top|parent)$/i.test(target) || named.has(target) || document.getElementsByName(target).length > 0;
    if (!isKnown) notify({ kind: 'popupRequested', url });
    if (target !== '_blank') named.add(target);
    return target === '_top' && window === top;
  };

  const submitted = (form: HTMLFormElement, button?: HTMLElement | null): void => {
    const read = (name: string): string | null =>
      button?.getAttribute(`form${name}`) ?? Element.prototype.getAttribute.call(form, name);
    const url = new URL(read('action') ?? '', document.baseURI).href;
    if (read('method')?.toLowerCase() === 'dialog' || !OPENABLE.test(url)) return;
    notify({ kind: 'formSubmitted', url });
    if (staysIn(read('target'), url)) notify({ kind: 'navigationRequested', url, sameDocument: false });
  };
  addEventListener(
    'submit',
    (event) =>
      event.isTrusted && unlessCancelled(event, () => submitted(event.target as HTMLFormElement, event.submitter)),
    true,
  );
  intercept<HTMLFormElement>(HTMLFormElement.prototype, 'submit', (proceed, _, form) => {
    if (form.isConnected) submitted(form);
    return proceed();
  });

  const clicked = (event: Event): void => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement && OPENABLE.test(node.href));
    if (!(link instanceof HTMLAnchorElement)) return;
    unlessCancelled(event, () => {
      if (!link.hasAttribute('download')) staysIn(link.target, link.href);
      else if (!navigation) notify({ kind: 'downloadRequested' });
    });
  };
  addEventListener('click', clicked, true);

  intercept(window, 'open', (proceed, [url, target]) => {
    staysIn(String(target || '_blank'), String(url ?? ''));
    return proceed();
  });

  navigation?.addEventListener('navigate', (event) => {
    const { destination, downloadRequest, userInitiated, navigationType } = event;
    const { url, sameDocument } = destination;
    flush();
    const hasSource = 'sourceElement' in event ? event.sourceElement !== null : navigationType !== 'traverse';
    const isBack = navigationType === 'traverse' && destination.index + 1 === navigation.currentEntry?.index;
    if (downloadRequest !== null) notify({ kind: 'downloadRequested' });
    else if (userInitiated && !hasSource) notify({ kind: 'navigatedByCaller', url, sameDocument, isBack });
    else if (OPENABLE.test(url)) notify({ kind: 'navigationRequested', url, sameDocument });
  });
  if (!navigation)
    addEventListener('beforeunload', () => notify({ kind: 'navigationRequested', url: '', sameDocument: false }));
  return flush;
}
