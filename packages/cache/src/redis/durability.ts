import { invalidOption } from '@engram/base';

/** Throws if the server, by its own `INFO`, may forget a write that it has acknowledged. */
export function checkDurable(server: string, info: string, replicas: number): void {
  const refuse = (problem: string, remedy: string): never => {
    throw invalidOption(`${server} ${problem}, and a job could then be done twice`, `Nothing was sent. ${remedy}`);
  };
  if (/^aof_enabled:0/m.test(info) && replicas === 0)
    refuse(
      'has neither an append-only file nor a replica, so a restart would lose the ledger',
      'Set `appendonly yes` and `appendfsync always` on it.',
    );
  if (/^maxmemory_policy:allkeys/m.test(info) && !/^maxmemory:0\b/m.test(info))
    refuse("may evict the ledger's entries when it is full", 'Set `maxmemory-policy noeviction` on it.');
}
