// What is too large for a reply goes into a file. Only the latest are kept.
import { createHash } from 'node:crypto';
import { mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ToolCall } from './session/tool-call.js';

const MAX_KEPT = 200;
const OURS = /^[\da-f]{64}\.(?:png|json)$/;

export function outputPath(home: string, name: string): string {
  return join(home, 'outputs', name);
}

export async function saveOutput(home: string, name: string, content: Buffer | string): Promise<string> {
  const path = outputPath(home, name);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, content, { mode: 0o600 });
  const paths = (await readdir(dirname(path))).filter((each) => OURS.test(each)).map((each) => outputPath(home, each));
  // Another server may be clearing the same folder.
  const dated = await Promise.all(
    paths.map(async (each) => ({ each, at: (await stat(each).catch(() => {}))?.mtimeMs ?? 0 })),
  );
  const old = dated.sort((a, b) => b.at - a.at).slice(MAX_KEPT);
  await Promise.all(old.map(({ each }) => rm(each, { force: true })));
  return path;
}

/** As many of a list's records as fit, so that what is shown is still JSON. */
function firstRecords(records: unknown[], room: number): unknown[] {
  let left = room;
  const end = records.findIndex((record) => {
    left -= JSON.stringify(record).length + 1;
    return left < 0;
  });
  return records.slice(0, end);
}

/** Data as JSON, if it fits in a reply. Otherwise its beginning, and the path of a file with all of it. */
export async function dataInWords({ session, reply }: ToolCall, data: unknown): Promise<string> {
  const json = JSON.stringify(data);
  if (json.length <= reply.roomForPage) return json;
  const path = await saveOutput(session.settings.home, `${createHash('sha256').update(json).digest('hex')}.json`, json);
  const notice = `The data is too long for a reply. All of it is in ${path}`;
  if (!Array.isArray(data)) return `${notice}\nIt begins: ${json.slice(0, reply.roomForPage / 2)}`;
  const first = firstRecords(data, reply.roomForPage / 2);
  return `${notice}\nThe first ${first.length} of ${data.length} records: ${JSON.stringify(first)}`;
}
