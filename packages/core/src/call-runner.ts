import { asEngramError, Call, type CallOptions, checkOptions, type Log, type OptionKind, Redactor } from '@engram/base';
import type { Config } from './config/config.js';
import { number } from './config/kinds.js';
import { loggerFor } from './logging.js';

export const CALL_OPTIONS: Record<string, OptionKind> = {
  signal: { wants: 'an AbortSignal', accepts: (value) => value instanceof AbortSignal },
  timeoutMs: number(1, Infinity),
};

/** The wrapper that every public call of an instance goes through. */
export class CallRunner {
  readonly redactor = new Redactor();
  readonly logFor: (requestId: string) => Log;
  /** The calls that are under way. */
  readonly active = new Set<Call>();

  constructor(config: Config) {
    this.logFor = loggerFor(config, this.redactor);
  }

  /** Checks a call's options, gives it a deadline and a request id, and removes secrets from whatever it throws. */
  readonly run = async <T>(
    name: string,
    options: CallOptions,
    kinds: Record<string, OptionKind>,
    work: (call: Call) => Promise<T>,
  ): Promise<T> => {
    checkOptions(options, { ...kinds, ...CALL_OPTIONS });
    const call = new Call(name, options, this.logFor);
    this.active.add(call);
    try {
      call.check();
      return await work(call);
    } catch (thrown) {
      const error = asEngramError(name, thrown);
      error.requestId = call.id;
      this.redactor.error(error);
      call.log.info(`${name} failed`, { code: error.code, ms: Math.round(call.elapsedMs) });
      throw error;
    } finally {
      this.active.delete(call);
      call.end();
    }
  };
}
