// Gives a test run one temporary folder, so that whatever its workers leave when they are ended goes with it.
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

export default function setup(project: TestProject): (() => void) | undefined {
  if (!project.isRootProject()) return undefined;
  // The name is short, since Chrome makes sockets far below it.
  const root = mkdtempSync(join(tmpdir(), 'e'));
  // Some tests run a worker as another user.
  chmodSync(root, 0o1777);
  process.env.TMPDIR = root;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 10 });
}
