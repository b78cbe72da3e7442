// Compiles the writes of an agent's run into what a replay compares its own with.
import { isOwnSite, isWrite, type Write } from '@engram/dom';
import { entersData, isRecordKind, THRESHOLDS } from '@engram/protocol';
import { namingParams } from '@engram/protocol/stored';
import type { DraftStep } from '../record/draft.js';
import { dependsOnPace, isCaptured, isGiven, type TraceStep } from '../trace/trace.js';
import { recordBoxes } from './boxes.js';
import { allFields, type KeyedField, leadingKeys } from './fields.js';
import { enteredForms, type RunData } from './run-data.js';
import { type RecordedWrite, WEBSOCKET } from './shape.js';
import { type EarlierStep, findSources, mirrorsOf } from './sources.js';

export interface WritesContext {
  /** By the index of its step. A step that was replayed before the agent took over has none. */
  drafts: (DraftStep | undefined)[];
  steps: TraceStep[];
  /** Every write of the run, those of no step included. */
  all: Write[];
  variables: ReadonlyMap<string, string>;
  patternOf(url: string): string;
}

type Endpoint = Pick<RecordedWrite, 'method' | 'address' | 'operation' | 'navigates'>;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
export const distinct = <T>(items: T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

function endpointOf({ method, url, via, operation, navigates }: Write, { patternOf }: WritesContext): Endpoint {
  if (via === 'websocket') return { method: WEBSOCKET, address: '' };
  // A variable in the path is compared as a field, so that an error can name it.
  const address = patternOf(url).replace(/\{\{.*?\}\}/g, '*');
  return { method, address, ...(operation && { operation }), ...(navigates && { navigates }) };
}

function isBound({ target }: TraceStep): boolean {
  const isOwned = target?.owners.some(({ binds, kind }) => binds && isRecordKind(kind));
  return isOwned || target?.place !== undefined || namingParams([{ target }]).some((name) => !isCaptured(name));
}

function timingOf(write: Write, afterMs: number, step: TraceStep, context: WritesContext): RecordedWrite['timing'] {
  if (dependsOnPace(step) || step.optional) return 'paced';
  if (write.navigates || afterMs <= THRESHOLDS.promptWrite) return undefined;
  const endpoint = endpointOf(write, context);
  return context.all.some((other) => other !== write && same(endpointOf(other, context), endpoint))
    ? 'paced'
    : 'delayed';
}

/** A write to another site only reports on the step, unless it is the step's only write and holds what the step was about. */
function isReport(write: Write, { values = [] }: RecordedWrite, { frameUrl, requests }: DraftStep): boolean {
  if (write.navigates || isOwnSite(write, frameUrl)) return false;
  const hasOwn = requests.some(({ request }) => isWrite(request) && isOwnSite(request, frameUrl));
  return hasOwn || values.every(({ source, match }) => source.kind === 'page' || match === 'contains');
}

/** `lastSent` is the latest earlier step whose gesture sent a write. */
async function shapeOf(write: Write, index: number, lastSent: number, context: WritesContext): Promise<RecordedWrite> {
  const { drafts, steps } = context;
  const endpoint = endpointOf(write, context);
  if (write.via === 'websocket') return endpoint;
  const run: RunData = {
    steps: drafts.map(
      (draft) =>
        draft && {
          page: draft.data,
          texts: entersData(draft.action) ? enteredForms({ texts: draft.values, page: draft.data }, draft.action) : [],
        },
    ),
    variables: new Map([...context.variables].filter(([name]) => isGiven(name))),
    form: drafts[index]?.data?.form,
  };
  const earlier = steps.slice(0, index + 1).map((step, at): EarlierStep => {
    const isUnsent = at > lastSent;
    return { index: at, isBound: isBound(step), isUnsent, isFresh: isUnsent && drafts[at]?.url === drafts[index]?.url };
  });
  const { fields } = await allFields(write);
  const segments = endpoint.address.split('/');
  const isFixed = ({ segment }: KeyedField): boolean => segment !== undefined && segments[segment] !== '*';
  const found = findSources(fields, earlier, run, isFixed);
  for (const { segment } of found.flatMap((finding) => finding.fields)) if (segment) segments[segment] = '*';
  const keysOf = (some: KeyedField[]): string[] => [...new Set(some.map(({ key }) => key))];
  const values = distinct(found.map((finding) => ({ ...finding, fields: keysOf(finding.fields) })));
  const controls = keysOf(mirrorsOf(fields, run));
  return {
    ...endpoint,
    address: segments.join('/'),
    fields: leadingKeys(fields),
    ...(values.length > 0 && { values }),
    ...(controls.length > 0 && { controls }),
    ...recordBoxes(
      earlier.map((step) => step.index),
      run,
    ),
  };
}

export async function recordWrites(context: WritesContext): Promise<RecordedWrite[]> {
  const recorded: RecordedWrite[] = [];
  const unowned = new Set(context.all);
  let lastSent = -1;
  for (const [index, step] of context.steps.entries()) {
    const draft = context.drafts[index];
    if (!draft) continue;
    for (const { request, afterMs } of draft.requests) {
      if (!isWrite(request) || request.background) continue;
      unowned.delete(request);
      const { boxes, ticks, selects, ...shape } = await shapeOf(request, index, lastSent, context);
      const timing = isReport(request, shape, draft) ? 'paced' : timingOf(request, afterMs, step, context);
      const write = { ...shape, step: index, ...(timing === 'paced' ? { timing } : { timing, boxes, ticks, selects }) };
      if (timing !== 'paced' || !recorded.some((other) => same(other, write))) recorded.push(write);
    }
    if (recorded.some((write) => write.step === index && !write.timing)) lastSent = index;
  }
  const others = [...unowned].map(async (write): Promise<RecordedWrite> => {
    return { ...endpointOf(write, context), fields: leadingKeys((await allFields(write)).fields), timing: 'paced' };
  });
  return [...recorded, ...distinct(await Promise.all(others))];
}
