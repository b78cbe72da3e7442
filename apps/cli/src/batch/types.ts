import type { BatchOptions, TaskVariables } from '@engram/core';
import type { RowRun, Runner } from '@engram/core/jobs';
import type { BatchFlags, TaskFlags } from '../commands/declare.js';
import type { Job, JobResult, Supervision } from '../job/job.js';
import type { FileRow, RowsFile } from '../rows/rows-file.js';
import type { ExtractRequest } from '../task/request.js';

export type BatchSource =
  | { command: 'run'; path: string; text: string }
  | { command: 'replay'; name: string; extract?: ExtractRequest; program?: string[] };

export type PlanFlags = TaskFlags & BatchFlags;

export type RowResultRun = RowRun & Partial<Pick<JobResult, 'writes' | 'unreached'>>;

export interface BatchPlan extends Pick<BatchOptions, 'signIn' | 'lookUp'> {
  name: string;
  /** The variables that columns must give, and those that they may. Any may, if `optional` is absent. */
  required: string[];
  optional?: string[];
  /** The variables that flags give the job. */
  given: string[];
  /** The names of a row's data. */
  extracts: string[];
  /** What may be a mistake. */
  remarks: string[];
  /** It throws for a row that cannot be done. */
  inputFor(row: FileRow): { variables: TaskVariables; url?: string };
  perform(job: Job, row: FileRow, supervision: Supervision): Promise<RowResultRun>;
}

/** A batch whose file has been checked. */
export interface Batch {
  id: string;
  source: BatchSource;
  flags: PlanFlags;
  plan: BatchPlan;
  file: RowsFile;
}

export type BatchRunner = Runner<FileRow, RowResultRun>;
