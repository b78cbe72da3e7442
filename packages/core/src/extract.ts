// What callers give `extract`, and what it does besides reading: it is counted, logged, and made a step of its task.
import { type Call, type CallOptions, lazily, type OptionKind, type Variables } from '@engram/base';
import type { Driver } from '@engram/dom';
import type { CallerAnswer, Extraction } from '@engram/extract';
import type { Resolver } from '@engram/resolve';
import { boolean, text } from './config/kinds.js';
import type { Instance } from './instance.js';
import { subjectOf } from './ledger.js';
import { VARIABLES } from './task/options.js';

export const loadExtract = lazily(() => import('@engram/extract'));

export interface ExtractOptions extends CallOptions {
  /** The values of the intent's `{{placeholders}}`. */
  variables?: Variables;
  /** Inside a task, the result's name in `run.data`. */
  as?: string;
  /** Takes a result that is known to be incomplete, in place of an error. */
  allowPartial?: boolean;
}

export const EXTRACT_OPTIONS: Record<string, OptionKind> = { variables: VARIABLES, as: text, allowPartial: boolean };

export async function extract(
  call: Call,
  { driver, instance, resolver }: { driver: Driver; instance: Instance; resolver: Resolver },
  given: string,
  schema: unknown,
  { as, allowPartial, variables: own = {}, told }: ExtractOptions & { told?: CallerAnswer },
): Promise<Extraction> {
  const { session, variables: inherited = {} } = instance.runOn(driver) ?? {};
  const intent =
    session && typeof given === 'string'
      ? (await import('@engram/replay')).intentTemplate(inherited, given, own)
      : given;
  const variables = { ...own, ...inherited };
  const engine = await call.race(loadExtract());
  const extraction = await instance.counted(subjectOf('extract', driver, intent), () =>
    engine.extract(call, resolver, intent, schema, { variables, allowPartial, told, journal: session?.journal }),
  );
  const { source, usage, miss, way, unlearned } = extraction;
  session?.count(usage);
  // What only the caller can read is no step that a replay could take.
  if (!unlearned)
    session?.take.noteRead(driver, {
      intent: instance.settings.redactor.text(intent),
      as,
      way,
      allowPartial: allowPartial || undefined,
      ...(await extraction.asJson()),
    });
  call.log.info('extract', { source, miss, ms: Math.round(call.elapsedMs), modelCalls: usage.calls });
  return extraction;
}
