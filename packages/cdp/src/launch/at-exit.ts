/** Something that must not outlive this process. */
export interface Tenant {
  /** The script has run out of work, so there is time to close properly. */
  close(): Promise<void>;
  /** The process is exiting now: only synchronous work will be done. */
  abandon(): void;
}

const tenants = new Set<Tenant>();

function closeAll(): void {
  for (const tenant of tenants) void tenant.close();
}

function abandonAll(): void {
  for (const tenant of tenants) tenant.abandon();
}

/** Returns the function that undoes it. All tenants share one pair of listeners, which leave with the last. */
export function cleanUpAtExit(tenant: Tenant): () => void {
  if (tenants.size === 0) process.on('beforeExit', closeAll).on('exit', abandonAll);
  tenants.add(tenant);
  return () => {
    tenants.delete(tenant);
    if (tenants.size === 0) process.off('beforeExit', closeAll).off('exit', abandonAll);
  };
}
