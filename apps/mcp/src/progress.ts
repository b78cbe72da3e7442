// Clients give up on a silent call, often after a minute. A long replay therefore says that it is still at work.
import type { ServerContext } from '@modelcontextprotocol/server';

const PROGRESS_INTERVAL_MS = 2000;

export async function withProgress<T>({ mcpReq }: ServerContext, work: Promise<T>): Promise<T> {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return work;
  let progress = 0;
  const timer = setInterval(() => {
    const params = { progressToken, progress: ++progress };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  }, PROGRESS_INTERVAL_MS);
  return work.finally(() => clearInterval(timer));
}
