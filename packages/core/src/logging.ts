// Structured logs on stderr. Every line of a call carries its request id, and none a secret.
import { createHash } from 'node:crypto';
import { type Log, type LogFields, memoised, type Redactor } from '@engram/base';
import type { Config } from './config/config.js';

const LEVELS = ['debug', 'info', 'warn', 'error'] as const;

const hashOf = memoised((template) => createHash('sha256').update(template).digest('hex').slice(0, 12));

/** How an instruction's template appears in the log. */
export function intentInLog({ logIntentsVerbatim }: Config, template: string): string {
  return logIntentsVerbatim ? template : hashOf(template);
}

export function loggerFor({ logLevel, logJson }: Config, redactor: Redactor): (requestId: string) => Log {
  const enabled: readonly string[] = logLevel === 'silent' ? [] : LEVELS.slice(LEVELS.indexOf(logLevel));
  const write = (level: string, requestId: string, message: string, fields: LogFields = {}): void => {
    if (!enabled.includes(level)) return;
    const time = new Date().toISOString();
    const clean = redactor.data(fields);
    const pairs = Object.entries(clean).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${JSON.stringify(value)}`,
    );
    const line = logJson
      ? JSON.stringify({ time, level, requestId, message, ...clean })
      : [time, 'engram', level, `[${requestId}]`, message, ...pairs].join(' ');
    process.stderr.write(`${line}\n`);
  };
  return (requestId) => {
    const at = (level: string): Log['info'] => write.bind(undefined, level, requestId);
    return { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
  };
}
