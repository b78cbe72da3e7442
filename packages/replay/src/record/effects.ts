// What a replay must see, or wait for, after each step.
import { saysFailed } from '@engram/protocol/text';
import { endpointOf, hasFailed, isFirstParty, isWrite, redirectIn, wasRefused } from '../trace/requests.js';
import { dependsOnPace, type RecordedEffects } from '../trace/trace.js';
import { type DraftStep, wrote } from './draft.js';
import type { Parameterizer } from './parameterizer.js';

/** A request that starts later than this after a step may have nothing to do with it. */
const PROMPT_MS = 1500;
const MOST_REQUESTS = 12;

export interface EffectsContext {
  drafts: DraftStep[];
  /** Requests that the page makes by itself. */
  background: ReadonlySet<string>;
  parameters: Parameterizer;
  /** `captures`: new ids in it are the run's own. */
  patternOf(address: string, captures?: boolean): string;
  /** The address that each tab was left at. */
  finalUrls: (string | undefined)[];
}

function requestsOf(
  draft: DraftStep,
  { drafts, background, patternOf }: EffectsContext,
): NonNullable<RecordedEffects['requests']> {
  const late = drafts.flatMap(({ requests: exchanges }) =>
    exchanges.filter(({ afterMs }) => afterMs > PROMPT_MS).map(({ request: exchange }) => endpointOf(exchange)),
  );
  const all = drafts.flatMap(({ requests: exchanges }) => exchanges.map(({ request: exchange }) => exchange));
  const isLeftOpen = (endpoint: string): boolean =>
    (all.findLast((each) => endpointOf(each) === endpoint)?.status ?? -1) < 0;
  const requests = draft.requests.flatMap(({ request: exchange, afterMs, answeredInTime }) => {
    const isOwn = isFirstParty(exchange, draft.frameUrl) || exchange.navigates;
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
function turns(draft: DraftStep, next: DraftStep | undefined, earlier: DraftStep[]): boolean {
  if (
    !next?.element ||
    !draft.headings ||
    !next.headings ||
    draft.headings === next.headings ||
    !/click|press/.test(draft.action)
  )
    return false;
  const idOf = ({ element }: DraftStep): string =>
    JSON.stringify([element?.target.role, element?.target.name, element?.target.owners.filter(({ binds }) => binds)]);
  return earlier.some((other) => other.headings === draft.headings && idOf(other) === idOf(next));
}

function complained(draft: DraftStep): boolean {
  return draft.errorAfterWrite ?? draft.dialogs.some(({ type, message }) => type === 'alert' && saysFailed(message));
}

export function effectsOf(draft: DraftStep, surroundings: EffectsContext): RecordedEffects | undefined {
  const { drafts, parameters, patternOf, finalUrls: finalAddresses } = surroundings;
  const index = drafts.indexOf(draft);
  const next = drafts.slice(index + 1).find(({ tab }) => tab === draft.tab);
  const after = next?.url ?? finalAddresses[draft.tab] ?? draft.url;
  const requests = requestsOf(draft, surroundings);
  const place = (address: string): string => address.replace(/\?[^#]*|#(?!!?\/).*/g, '');
  const moved = place(after) !== place(draft.action === 'goto' ? (draft.values?.[0] ?? '') : draft.url);
  const dialogs = draft.dialogs
    .filter(({ type }) => type !== 'alert')
    .map(({ type, message, accepted, text }) => ({
      type,
      question: parameters.named(message),
      accepted,
      text: type === 'prompt' && accepted ? parameters.typed(text) : undefined,
    }));
  const own = draft.requests.map(({ request: exchange }) => exchange);
  // An agent that does not wait for an answer has gone on when it comes.
  const isHasty = draft.requests.some(({ request: exchange, answeredInTime }) => isWrite(exchange) && !answeredInTime);
  const answering = drafts.slice(index, isHasty ? undefined : index + 1);
  const redirect = redirectIn(
    drafts.slice(index).flatMap(({ requests: exchanges }) => exchanges.map(({ request: exchange }) => exchange)),
  );
  const landing = redirect && !moved && own.includes(redirect.write) ? redirect.later[0] : undefined;
  const nextAction = drafts.slice(index + 1).find(({ action }) => action !== 'hover');
  const effects: RecordedEffects = {
    ...(moved && { address: patternOf(after, wrote(draft)) }),
    ...(requests.length > 0 && { requests }),
    ...(dialogs.length > 0 && { dialogs }),
    ...(draft.downloads.length > 0 && { download: true }),
    ...(landing && { landing: patternOf(landing.url) }),
    ...(wrote(draft) && answering.some(complained) && { complains: true }),
    ...(!moved && turns(draft, nextAction, drafts.slice(0, index + 1)) && { turns: true }),
    ...(draft.requests.some(({ request: exchange }) => exchange.navigates && wasRefused(exchange)) && {
      errorPage: true,
    }),
  };
  return Object.keys(effects).length > 0 ? effects : undefined;
}
