// What a replay must see, or wait for, after each step.
import { isIncidental, isOwnSite } from '@engram/dom';
import { THRESHOLDS } from '@engram/protocol';
import { endpointOf, hasFailed, isWrite, wasRefused } from '../trace/requests.js';
import { dependsOnPace, type RecordedEffects } from '../trace/trace.js';
import { type DraftStep, wasSentAgain, wrote } from './draft.js';
import type { Parameterizer } from './parameterizer.js';

const MOST_REQUESTS = 12;

export interface EffectsContext {
  drafts: DraftStep[];
  /** Requests that the page makes by itself. */
  background: ReadonlySet<string>;
  parameters: Parameterizer;
  /** With `captures`, an id that is new in the URL gets a name, so that later steps can refer to it. */
  patternOf(url: string, captures?: boolean): string;
  /** Each tab's URL at the end. */
  finalUrls: (string | undefined)[];
}

function requestsOf(
  draft: DraftStep,
  { drafts, background, patternOf }: EffectsContext,
): NonNullable<RecordedEffects['requests']> {
  const late = drafts.flatMap(({ requests }) =>
    requests.filter(({ afterMs }) => afterMs > THRESHOLDS.causedRequest).map(({ request }) => endpointOf(request)),
  );
  const all = drafts.flatMap(({ requests }) => requests.map(({ request }) => request));
  const isLeftOpen = (endpoint: string): boolean =>
    (all.findLast((each) => endpointOf(each) === endpoint)?.status ?? -1) < 0;
  const submitsForm = draft.requests.some(({ request }) => isWrite(request) && request.navigates);
  const requests = draft.requests.flatMap(({ request, afterMs, answeredInTime }) => {
    const isOwn = isOwnSite(request, draft.frameUrl) || request.navigates;
    const counts = isWrite(request)
      ? request.status !== undefined
      : isOwn && answeredInTime && !request.navigates && request.method === 'GET';
    const isPeriodic = late.filter((each) => each === endpointOf(request)).length > 1;
    if (isWrite(request) && wasSentAgain(request, draft)) return [];
    if (!counts || isPeriodic || (afterMs > THRESHOLDS.causedRequest && !isWrite(request))) return [];
    const needed =
      isWrite(request) &&
      !(request.parting && submitsForm) &&
      isOwn &&
      !isIncidental(request) &&
      afterMs <= THRESHOLDS.causedRequest &&
      !dependsOnPace(draft) &&
      !background.has(endpointOf(request));
    return {
      method: request.method,
      address: patternOf(request.url),
      ...(needed && { needed }),
      ...((isWrite(request) ? wasRefused(request) : hasFailed(request)) && { refused: true as const }),
      ...(!isWrite(request) && isLeftOpen(endpointOf(request)) && { polls: true as const }),
    };
  });
  const distinct = [...new Map(requests.map((request) => [JSON.stringify(request), request])).values()];
  return distinct.sort((a, b) => Number(a.method === 'GET') - Number(b.method === 'GET')).slice(0, MOST_REQUESTS);
}

/** Whether the headings changed but the next element was also on the earlier screen, so that finding it proves nothing. */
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

function ledToErrorPage({ requests, opened }: DraftStep, after: string): boolean {
  const documents = [opened ?? [], requests.map(({ request }) => request)].flat();
  const shown = documents.findLast(({ navigates, url }) => navigates && url === after.split('#')[0]);
  return shown !== undefined && wasRefused(shown);
}

export function effectsOf(draft: DraftStep, context: EffectsContext): RecordedEffects | undefined {
  const { drafts, parameters, patternOf, finalUrls } = context;
  const index = drafts.indexOf(draft);
  const next = drafts.slice(index + 1).find(({ tab }) => tab === draft.tab);
  const after = next?.url ?? finalUrls[draft.tab] ?? draft.url;
  const requests = requestsOf(draft, context);
  const place = (url: string): string => url.replace(/\?[^#]*|#(?!!?\/).*/g, '');
  const moved = place(after) !== place(draft.action === 'goto' ? (draft.values?.[0] ?? '') : draft.url);
  const dialogs = draft.dialogs
    .filter(({ type }) => type !== 'alert')
    .map(({ type, message, accepted, text }) => ({
      type,
      question: parameters.named(message),
      accepted,
      text: type === 'prompt' && accepted ? parameters.typed(text) : undefined,
    }));
  const nextAction = drafts.slice(index + 1).find(({ action }) => action !== 'hover');
  const effects: RecordedEffects = {
    ...(moved && { address: patternOf(after, wrote(draft)) }),
    ...(requests.length > 0 && { requests }),
    ...(dialogs.length > 0 && { dialogs }),
    ...(draft.downloads.length > 0 && { download: true }),
    ...(!moved && turns(draft, nextAction, drafts.slice(0, index + 1)) && { turns: true }),
    ...(ledToErrorPage(draft, after) && { errorPage: true }),
  };
  return Object.keys(effects).length > 0 ? effects : undefined;
}
