// What a replay must see, or wait for, after each step.
import { saysFailed } from '@engram/protocol/text';
import { endpointOf, hasFailed, isFirstParty, isWrite, redirectIn, wasRefused } from '../trace/requests.js';
import { dependsOnPace, type Effects } from '../trace/trace.js';
import { type Draft, wrote } from './draft.js';
import type { Parameters } from './parameters.js';

/** A request that starts later than this after a step may have nothing to do with it. */
const PROMPT_MS = 1500;
const MOST_REQUESTS = 12;

export interface Surroundings {
  drafts: Draft[];
  /** Requests that the page makes by itself. */
  background: ReadonlySet<string>;
  parameters: Parameters;
  /** `captures`: new ids in it are the run's own. */
  patternOf(address: string, captures?: boolean): string;
  /** The address that each tab was left at. */
  finalAddresses: (string | undefined)[];
}

function requestsOf(draft: Draft, { drafts, background, patternOf }: Surroundings): NonNullable<Effects['requests']> {
  const late = drafts.flatMap(({ exchanges }) =>
    exchanges.filter(({ afterMs }) => afterMs > PROMPT_MS).map(({ exchange }) => endpointOf(exchange)),
  );
  const all = drafts.flatMap(({ exchanges }) => exchanges.map(({ exchange }) => exchange));
  const isLeftOpen = (endpoint: string): boolean =>
    (all.findLast((each) => endpointOf(each) === endpoint)?.status ?? -1) < 0;
  const requests = draft.exchanges.flatMap(({ exchange, afterMs, answeredInTime }) => {
    const isOwn = isFirstParty(exchange, draft.frameAddress) || exchange.navigates;
    const counts = isWrite(exchange)
      ? exchange.status !== undefined
      : isOwn && answeredInTime && !exchange.navigates && exchange.method === 'GET';
    const isPeriodic = late.filter((each) => each === endpointOf(exchange)).length > 1;
    if (!counts || isPeriodic || (afterMs > PROMPT_MS && !isWrite(exchange))) return [];
    const needed =
      isWrite(exchange) &&
      isOwn &&
      afterMs <= PROMPT_MS &&
      !dependsOnPace(draft) &&
      !background.has(endpointOf(exchange));
    return {
      method: exchange.method,
      address: patternOf(exchange.url),
      ...(needed && { needed }),
      ...((isWrite(exchange) ? wasRefused(exchange) : hasFailed(exchange)) && { refused: true as const }),
      ...(!isWrite(exchange) && isLeftOpen(endpointOf(exchange)) && { polls: true as const }),
    };
  });
  const distinct = [...new Map(requests.map((request) => [JSON.stringify(request), request])).values()];
  return distinct.sort((a, b) => Number(a.method === 'GET') - Number(b.method === 'GET')).slice(0, MOST_REQUESTS);
}

/** Whether the next element was also on a screen before, so that finding it does not show that the page has moved on. */
function turns(draft: Draft, next: Draft | undefined, earlier: Draft[]): boolean {
  if (
    !next?.element ||
    !draft.headings ||
    !next.headings ||
    draft.headings === next.headings ||
    !/click|press/.test(draft.action)
  )
    return false;
  const idOf = ({ element }: Draft): string =>
    JSON.stringify([element?.target.role, element?.target.name, element?.target.owners.filter(({ binds }) => binds)]);
  return earlier.some((other) => other.headings === draft.headings && idOf(other) === idOf(next));
}

function complained(draft: Draft): boolean {
  return draft.complained ?? draft.dialogs.some(({ type, message }) => type === 'alert' && saysFailed(message));
}

export function effectsOf(draft: Draft, surroundings: Surroundings): Effects | undefined {
  const { drafts, parameters, patternOf, finalAddresses } = surroundings;
  const index = drafts.indexOf(draft);
  const next = drafts.slice(index + 1).find(({ tab }) => tab === draft.tab);
  const after = next?.address ?? finalAddresses[draft.tab] ?? draft.address;
  const requests = requestsOf(draft, surroundings);
  const place = (address: string): string => address.replace(/\?[^#]*|#(?!!?\/).*/g, '');
  const moved = place(after) !== place(draft.action === 'goto' ? (draft.values?.[0] ?? '') : draft.address);
  const dialogs = draft.dialogs
    .filter(({ type }) => type !== 'alert')
    .map(({ type, message, accepted, text }) => ({
      type,
      question: parameters.named(message),
      accepted,
      text: type === 'prompt' && accepted ? parameters.typed(text) : undefined,
    }));
  const own = draft.exchanges.map(({ exchange }) => exchange);
  // An agent that does not wait for an answer has gone on when it comes.
  const isHasty = draft.exchanges.some(({ exchange, answeredInTime }) => isWrite(exchange) && !answeredInTime);
  const answering = drafts.slice(index, isHasty ? undefined : index + 1);
  const redirect = redirectIn(
    drafts.slice(index).flatMap(({ exchanges }) => exchanges.map(({ exchange }) => exchange)),
  );
  const landing = redirect && !moved && own.includes(redirect.write) ? redirect.later[0] : undefined;
  const nextAction = drafts.slice(index + 1).find(({ action }) => action !== 'hover');
  const effects: Effects = {
    ...(moved && { address: patternOf(after, wrote(draft)) }),
    ...(requests.length > 0 && { requests }),
    ...(dialogs.length > 0 && { dialogs }),
    ...(draft.downloads.length > 0 && { download: true }),
    ...(landing && { landing: patternOf(landing.url) }),
    ...(wrote(draft) && answering.some(complained) && { complains: true }),
    ...(!moved && turns(draft, nextAction, drafts.slice(0, index + 1)) && { turns: true }),
    ...(draft.exchanges.some(({ exchange }) => exchange.navigates && wasRefused(exchange)) && { errorPage: true }),
  };
  return Object.keys(effects).length > 0 ? effects : undefined;
}
