/** Something that must not outlive this process. */
export interface ExitHook {
  /** The script has run out of work, so there is time to close properly. */
  close(): Promise<void>;
  /** The process is exiting now: only synchronous work will be done. */
  abandon(): void;
}

const hooks = new Set<ExitHook>();

function closeAll(): void {
  for (const hook of hooks) void hook.close();
}

function abandonAll(): void {
  for (const hook of hooks) hook.abandon();
}

/** Returns the function that removes the hook. All hooks share one pair of process listeners. */
export function cleanUpAtExit(hook: ExitHook): () => void {
  if (hooks.size === 0) process.on('beforeExit', closeAll).on('exit', abandonAll);
  hooks.add(hook);
  return () => {
    hooks.delete(hook);
    if (hooks.size === 0) process.off('beforeExit', closeAll).off('exit', abandonAll);
  };
}
