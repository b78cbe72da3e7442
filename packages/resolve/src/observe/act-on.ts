// Makes a step of an observed action. Its identity finds the element, and its selector plays no part.
import {
  type Call,
  EngramConfigError,
  isSecret,
  MASK,
  placeholder,
  plainText,
  reveal,
  type Variables,
} from '@engram/base';
import type { Located, Missed } from '@engram/dom';
import {
  blockedError,
  DETACHED,
  enter,
  type FrameScope,
  findElement,
  intentFor,
  missError,
  NOT_FOUND,
} from '@engram/dom';
import type { ActionIntent, ElementIdentity } from '@engram/protocol';
import type { InstructionContext, ResolvedStep } from '../context.js';
import type { ObservedEntry } from './observed.js';

/** An element that is known beyond doubt, and what is to be done to it. */
type Aimed = Pick<ObservedEntry, 'element' | 'frames' | 'label' | 'source'> & Pick<ResolvedStep, 'action'>;

const WANTS: Partial<Record<ObservedEntry['action'], string>> = {
  fill: 'the text to type',
  select: 'the option to choose',
  upload: 'the path of the file',
};

/** The instruction's parameter for the value, if the action takes one. `known` are the enclosing task's variables. */
export function paramsForObserved(
  issued: ObservedEntry,
  value: Variables[string] | undefined,
  known: Variables,
): Variables {
  const { action, label } = issued;
  const wanted = WANTS[action];
  if ((wanted === undefined) !== (value === undefined))
    throw new EngramConfigError('invalid_argument', `to ${action} ${label} takes ${wanted ? 'a' : 'no'} value`, {
      remedy: `Nothing was done. ${wanted ? `Pass ${wanted}, as in act(observed, { value }).` : 'Leave the value out.'}`,
    });
  if (value === undefined) return {};
  // A task knows a plain text by what it is. A secret, or what a function gave, it can know only by a name.
  if (plainText(value) !== undefined) return { 1: value };
  const bare = (each: Variables[string] | undefined): unknown => (isSecret(each) ? reveal(each) : each);
  const holder = Object.keys(known).find((name) => bare(known[name]) === bare(value));
  return { [holder ?? nameFor(label, known)]: value };
}

/** After the field and its owner, since a form may have two of one name. No other variable of the task has it. */
function nameFor(label: string, known: Variables): string {
  const quoted = label.replaceAll(MASK, '').match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const said = (quoted.join(' ').match(/[\p{L}\p{N}]+/gu) ?? []).join('_').toLowerCase();
  const stem = /^\p{L}/u.test(said) ? said : `value${said}`;
  let name = stem;
  for (let count = 2; Object.hasOwn(known, name); count++) name = `${stem}${count}`;
  return name;
}

async function reidentify(
  { driver }: InstructionContext,
  call: Call,
  { element, frames, label }: Aimed,
  settled: boolean,
  intent?: ActionIntent,
): Promise<Located | Missed> {
  const find = async (
    scope: FrameScope,
    identity: ElementIdentity,
    purpose?: ActionIntent,
  ): Promise<Located | Missed> => {
    if (identity.target.look?.sealed) await scope.frame.pierceClosedRoots(call);
    const result = await scope.frame.invoke(call, 'reidentify', identity, settled, purpose ?? null);
    return result === DETACHED ? NOT_FOUND : result.found ? { ...result, scope, label } : { ...result, scope };
  };
  let scope: FrameScope | undefined = { frame: driver.main };
  for (const frame of frames) {
    const iframe: Located | Missed = await find(scope, frame);
    if (!iframe.found) return iframe;
    scope = await enter(call, scope, iframe.handle);
    if (!scope) return NOT_FOUND;
  }
  return find(scope, element, intent);
}

function refusal(miss: Missed, { label }: Aimed): ReturnType<typeof missError> {
  return miss.code === 'not_found'
    ? blockedError({ how: 'blocked', why: 'gone', detail: miss.seen.join(' ') }, label)
    : missError(miss, label.replace(/^the /, ''));
}

/** Waits while the page is at work, since it may be drawing the element anew, and refuses once it has been quiet. */
export async function resolveObserved(context: InstructionContext, issued: Aimed): Promise<ResolvedStep> {
  const { call, driver, instruction } = context;
  const { action, source } = issued;
  const located = await findElement<Located>(call, driver, {
    async look({ settled }) {
      const result = await reidentify(context, call, issued, settled, intentFor(driver, action));
      if (result.found) return { match: result };
      // Only a missing row may have been scrolled out of a list that draws what is in view.
      const inPlace = result.code !== 'owner_missing';
      return { misses: [result], refusal: () => refusal(result, issued), finalWhen: 'idle', inPlace };
    },
  });
  return {
    source,
    action,
    values: Object.keys(instruction.params).map(placeholder),
    element: {
      located,
      hints: { pick: 'label', said: '', given: [] },
      relocate: (current, intent) => reidentify(context, current, issued, false, intent),
    },
  };
}
