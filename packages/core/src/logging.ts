// Structured logs on stderr. Every line of a call carries its request id, and none a secret.
import { createHash } from 'node:crypto';
import { type Log, type LogFields, memoised, type Redactor } from '@engram/base';
import type { Config } from './config/config.js';

const LEVELS = ['debug', 'info', 'warn', 'error'] as const;

const hashOf = memoised((template) => createHash('sha256').update(template).digest('hex').slice(0, 12));

export class Logger {
  readonly #config: Config;
  readonly #redactor: Redactor;
  readonly #least: number;

  constructor(config: Config, redactor: Redactor) {
    this.#config = config;
    this.#redactor = redactor;
    this.#least = config.logLevel === 'silent' ? LEVELS.length : LEVELS.indexOf(config.logLevel);
  }

  readonly forCall = (requestId: string): Log => {
    const at =
      (level: (typeof LEVELS)[number]) =>
      (message: string, fields?: LogFields): void => {
        if (LEVELS.indexOf(level) >= this.#least) this.#write(level, requestId, message, fields);
      };
    return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
  };

  /** How an instruction's template appears in the log. */
  intent(template: string): string {
    return this.#config.logIntentsVerbatim ? template : hashOf(template);
  }

  #write(level: string, requestId: string, message: string, fields: LogFields = {}): void {
    const time = new Date().toISOString();
    const clean = this.#redactor.data(fields);
    const pairs = Object.entries(clean).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${JSON.stringify(value)}`,
    );
    const line = this.#config.logJson
      ? JSON.stringify({ time, level, requestId, message, ...clean })
      : [time, 'engram', level, `[${requestId}]`, message, ...pairs].join(' ');
    process.stderr.write(`${line}\n`);
  }
}
