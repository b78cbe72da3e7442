import { EngramStoreError } from '@engram/base';
import { corrupt, unavailable } from '../errors.js';

const REFUSALS: [reply: RegExp, problem: string, remedy: string][] = [
  [/\bOOM\b/, 'is full', 'Raise its maxmemory, prune the memory, or set redisTtlSeconds.'],
  [/\bREADONLY\b/, 'is read-only', 'Connect to the primary, or use the mode frozen.'],
  [/\bMISCONF\b/, 'cannot save to its disk, and takes no writes', 'See its log. The disk may be full.'],
  [/\bNOREPLICAS\b/, 'has too few replicas to take writes', 'Bring its replicas back.'],
  [/\b(?:WRONGPASS|NOAUTH)\b|\bERR AUTH\b/, 'refused the user name or password', 'Check those in the Redis URL.'],
  [/\bNOPERM\b|\bACL\b|user executing the script/, 'does not let this user do that', 'Check its ACL and the prefix.'],
  [/\bMOVED\b/, 'is part of a cluster', 'Start the URL with redis+cluster://.'],
  [/\bDB index\b/, 'has no such database', 'Check the number at the end of the Redis URL.'],
];

export function unreachable(server: string, detail: string): EngramStoreError {
  return unavailable(`${server} cannot be used: ${detail}`, 'Check that it is running, and that the address is right.');
}

export function isDropped(error: unknown): boolean {
  const { name, message } = error as Error;
  return name === 'MaxRetriesPerRequestError' || /^(?:Stream isn't writeable|Connection is closed)/.test(message);
}

/** Translates an ioredis error. The original is never kept as the cause, since it carries AUTH's arguments. */
export function explain(error: unknown, server: string): EngramStoreError {
  if (error instanceof EngramStoreError) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  if (/\bWRONGTYPE\b/.test(message)) {
    const summary = `${server} holds another application’s data under Engram’s prefix`;
    return corrupt(summary, 'Choose another redisKeyPrefix.', { facts: { reason: 'foreign' } });
  }
  const refusal = REFUSALS.find(([reply]) => reply.test(message));
  if (refusal) return unavailable(`${server} ${refusal[1]}`, refusal[2]);
  if (isDropped(error)) return unreachable(server, 'the connection was lost');
  // Redis quotes the arguments of a command that it does not know.
  return unreachable(server, String(message || code).replace(/,? with args beginning with.*/s, ''));
}
