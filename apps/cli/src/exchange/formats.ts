// Tasks to and from other tools' formats. `docs/exchange.md` describes them.
import { decodeText, EngramConfigError, lineOfJsonError } from '@engram/base';
import type { EngramMemory, ImportResult } from '@engram/core';
import { hostOf } from '@engram/core/host';
import { taskFromVcr, taskToVcr } from '@engram/replay';
import {
  isRecorderFlow,
  type StepWarning,
  taskFromRecorder,
  taskToPlaywright,
  taskToRecorder,
  warningInWords,
} from '@engram/replay/formats';

export type ExportFormat = 'json' | 'vcr' | 'playwright' | 'recorder';
export type FlowOptions = Omit<Parameters<typeof taskFromRecorder>[1], 'siteOf'>;

/** `text` is the whole sentence. */
export type StepRemark = StepWarning & { text: string };

export interface TaskExport {
  text: string;
  remarks: StepRemark[];
  /** False if it stops at a step that could not be written. */
  complete: boolean;
}

export interface FileImport extends ImportResult {
  format: 'json' | 'vcr' | 'recorder';
  remarks: StepRemark[];
}

const worded = (remarks: StepWarning[]): StepRemark[] =>
  remarks.map((each) => ({ ...each, text: warningInWords(each) }));

export async function exportTask(
  memory: EngramMemory,
  task: string,
  {
    format,
    site,
    ...request
  }: { format: ExportFormat; site?: string; url?: string; variables?: Record<string, string> },
): Promise<TaskExport> {
  const text = await memory.export({ task, site, format: format === 'json' ? 'json' : 'vcr' });
  if (format === 'json' || format === 'vcr') return { text, remarks: [], complete: true };
  const written = (format === 'playwright' ? taskToPlaywright : taskToRecorder)(taskFromVcr(text).task, request);
  return { ...written, remarks: worded(written.remarks) };
}

function refusal(problem: string, remedy: string): EngramConfigError {
  return new EngramConfigError('invalid_argument', `the file ${problem}`, {
    remedy: `Nothing was imported. ${remedy}`,
  });
}

/** The file's one JSON value. `undefined` for a .vcr file, which has one on each line. */
function jsonIn(text: string): unknown {
  if (/"type"\s*:\s*"(?:session|frame)"/.test(text) && !/"engram"\s*:\s*"memory"/.test(text)) return undefined;
  if (text.trim() === '') throw refusal('is empty', 'Export it again.');
  try {
    return JSON.parse(text);
  } catch (error) {
    const line = lineOfJsonError(text, error);
    throw refusal(
      `is not valid JSON${line ? ` at line ${line}` : ''}`,
      'JSON has no comments, trailing commas or curly quotes. If it was cut short, export it again.',
    );
  }
}

export async function importFile(memory: EngramMemory, file: Uint8Array, options: FlowOptions): Promise<FileImport> {
  const text = decodeText(file);
  if (text === undefined) throw refusal('is not UTF-8 or UTF-16 text', 'Save it as UTF-8.');
  const json = jsonIn(text);
  if (isRecorderFlow(json)) {
    const { remarks, ...found } = taskFromRecorder(json, { ...options, siteOf: hostOf(memory).settings.siteOf });
    return { format: 'recorder', ...(await memory.import(taskToVcr(found))), remarks: worded(remarks) };
  }
  if (json !== undefined && (json as { engram?: unknown } | null)?.engram !== 'memory')
    throw refusal(
      'is not an Engram export, a .vcr file or a Recorder flow',
      'In the Recorder, export the flow as JSON.',
    );
  if (Object.values(options).some((each) => each !== undefined))
    throw refusal('is no Recorder flow, and the flags given are only for those', 'Leave them out.');
  return { format: json === undefined ? 'vcr' : 'json', ...(await memory.import(text)), remarks: [] };
}
