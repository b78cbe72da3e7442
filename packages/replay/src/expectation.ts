// The caller's own test of whether a task has worked.
import type { Call } from '@engram/base';
import { type Driver, poll, scopesOf } from '@engram/dom';
import { fitsParts, quote } from '@engram/protocol/text';
import type { Expectation } from './trace/trace.js';

function hasUrl({ main }: Driver, wanted: string | RegExp): boolean {
  const fits = (url: string): boolean =>
    typeof wanted === 'string' ? fitsParts(url, `*${wanted}*`.split('*')) : url.search(wanted) >= 0;
  const decoded = main.url.replace(/(?:%[\da-f]{2})+/gi, (run) =>
    Buffer.from(run.replaceAll('%', ''), 'hex').toString(),
  );
  return fits(main.url) || fits(decoded);
}

async function hasText(call: Call, { main }: Driver, text: string): Promise<boolean> {
  for await (const { frame } of scopesOf(call, { frame: main }))
    if ((await frame.invoke(call, 'showsText', text)) === true) return true;
  return false;
}

/** Why no page meets the expectation. `undefined` if one does. */
export async function unmet(call: Call, pages: Driver[], { url, text }: Expectation): Promise<string | undefined> {
  const open = pages.filter(({ closed }) => !closed);
  const placed = open.filter((page) => url === undefined || hasUrl(page, url));
  if (placed.length === 0)
    return url === undefined
      ? 'every tab has closed'
      : `the address is ${open[0]?.main.url.split('?')[0]}, which does not match ${typeof url === 'string' ? quote(url) : url}`;
  if (text === undefined) return undefined;
  for (const page of placed) if (await hasText(call, page, text)) return undefined;
  return `the page does not show ${quote(text)}`;
}

/** As `unmet`, once the expectation is met or `watched` has gone idle. */
export async function awaitExpected(
  call: Call,
  watched: Driver,
  pages: () => Driver[],
  expectation: Expectation,
): Promise<string | undefined> {
  const { fault } = await poll(call, watched, async ({ idle }) => {
    const fault = await unmet(call, pages(), expectation);
    return !fault || idle ? { fault } : undefined;
  });
  return fault;
}
