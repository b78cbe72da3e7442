import { createReadStream } from 'node:fs';
import { decodeText, lineOfJsonError } from '@engram/base';
import type { ImportResult } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { taskToVcr } from '@engram/replay';
import { isRecorderFlow, taskFromRecorder, warningInWords } from '@engram/replay/formats';
import type { JsonFlag, StoreFlags } from '../commands/declare.js';
import { badInput, EXIT } from '../failure.js';
import { textsFrom } from '../job/variables.js';
import { changeMemory } from '../store.js';
import { counted, note, print, printable, printJson } from '../terminal.js';
import { absentFrom } from './absent.js';

interface ImportFlags extends JsonFlag, StoreFlags {
  name?: string;
  var?: string[];
  secret?: string[];
  skip?: number[];
  trustPositions?: true;
}

const MAX_MEGABYTES = 100;

async function bytesOf(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > MAX_MEGABYTES * 1e6) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw badInput(`${path} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}`, 'Check its path.');
  }
  if (size > MAX_MEGABYTES * 1e6) throw badInput(`the file is over ${MAX_MEGABYTES} MB`, 'Export it a site at a time.');
  return Buffer.concat(chunks);
}

function badFile(problem: string, remedy: string): Error {
  return badInput(`the file ${problem}`, `Nothing was imported. ${remedy}`);
}

/** The file's one JSON value. `undefined` for a .vcr file, which has one on each line. */
function jsonIn(text: string): unknown {
  if (/"type"\s*:\s*"(?:session|frame)"/.test(text) && !/"engram"\s*:\s*"memory"/.test(text)) return undefined;
  if (text.trim() === '') throw badFile('is empty', 'Export it again.');
  try {
    return JSON.parse(text);
  } catch (error) {
    const line = lineOfJsonError(text, error);
    const remedy = 'JSON has no comments, trailing commas or curly quotes. If it was cut short, export it again.';
    throw badFile(`is not valid JSON${line ? ` at line ${line}` : ''}`, remedy);
  }
}

function inWords({ format, task, site, imported, unchanged }: ImportResult & { format: string }): string {
  if (task === undefined)
    return `Imported ${counted(imported, 'entry', 'entries')}${unchanged > 0 ? `; ${unchanged} unchanged` : ''}.`;
  const which = `${JSON.stringify(task)} for ${site}`;
  if (imported === 0) return unchanged > 0 ? `The task ${which} is unchanged.` : 'Nothing was imported.';
  return `Imported the task ${which}.${format === 'recorder' ? ' It gains its targets on its first replay.' : ''}`;
}

function checkVariables(
  steps: unknown[],
  variables: Record<string, string>,
  { skip, trustPositions }: ImportFlags,
): void {
  for (const name of absentFrom(steps, variables, skip)) {
    const problem = `the flow does not hold the value of the variable "${name}"`;
    const remedy =
      'Nothing was imported. Give the value that was recorded, or leave it out. If it names a row that the flow picks by position, pass --trust-positions.';
    // A row that the flow knows by its position has its name only on the page.
    if (!trustPositions) throw badInput(problem, remedy);
    note(`Note that ${problem}. It can change only if it names a row that a step picks.`, 'yellow');
  }
}

export async function runImport(path: string, flags: ImportFlags): Promise<void> {
  const { name, skip, trustPositions } = flags;
  const secrets = textsFrom({ secret: flags.secret });
  const variables = textsFrom({ var: flags.var });
  const options = { name, skip, trustPositions, secrets, variables };
  const text = decodeText(await bytesOf(path));
  if (text === undefined) throw badFile('is not UTF-8 or UTF-16 text', 'Save it as UTF-8.');
  const json = jsonIn(text);
  const flow = isRecorderFlow(json) ? json : undefined;
  if (flow) checkVariables(flow.steps, variables ?? {}, flags);
  else if (json !== undefined && (json as { engram?: unknown } | null)?.engram !== 'memory')
    throw badFile(
      'is not an Engram export, a .vcr file or a Recorder flow',
      'In the Recorder, export the flow as JSON.',
    );
  else if (Object.values(options).some((each) => each !== undefined))
    throw badFile('is no Recorder flow, and the flags given are only for those', 'Leave them out.');

  const result = await changeMemory(flags, async (memory) => {
    if (!flow) return { format: json === undefined ? 'vcr' : 'json', ...(await memory.import(text)), remarks: [] };
    const { remarks, ...found } = taskFromRecorder(flow, { ...options, siteOf: hostOf(memory).settings.siteOf });
    const worded = remarks.map((each) => ({ ...each, text: warningInWords(each) }));
    return { format: 'recorder', ...(await memory.import(taskToVcr(found))), remarks: worded };
  });
  for (const remark of result.remarks) note(remark.text, 'yellow');
  for (const { id, why } of result.skipped) note(`Not imported: ${id}, since ${why}.`, 'red');
  if (flags.json) printJson(result);
  else print(printable(inWords(result)));
  if (result.skipped.length > 0) process.exitCode = EXIT.failed;
}
