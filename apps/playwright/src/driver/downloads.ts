// Copies a download out of Playwright's own folder, which is emptied when its context closes.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { Download } from '@engram/dom';
import { downloadFailed, moveToFreeName, safeName } from '@engram/dom/driver';
import type { Download as Native } from 'playwright-core';

export async function save(download: Native, folder: string): Promise<Download> {
  const name = await safeName(download.suggestedFilename());
  const temporary = join(folder, randomUUID());
  try {
    await download.saveAs(temporary);
    return { path: await moveToFreeName(temporary, folder, name), name, url: download.url() };
  } catch {
    const advice = 'Check the connection, that the context accepts downloads, and that downloadDir can be written to.';
    throw downloadFailed(name, 'could not be saved', advice);
  }
}
