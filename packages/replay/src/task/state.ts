// The states of a task's run, and what each one holds.
import type { StepReport, WriteReport, Wrote } from '@engram/base';
import type { DialogReport, Download, Driver } from '@engram/dom';
import type { OpenDoubt } from '../program/open-doubts.js';
import type { TaskRecording } from '../record/task-recording.js';
import type { TaskMiss } from '../trace/miss.js';
import type { ExtractStep, Trace } from '../trace/trace.js';
import type { ListedStep } from '../trace/wording.js';

/**
 * ```text
 *                  waiting
 *                   ▲   │
 *                   │   ▼
 * idle ──start──▶ replaying ──────────────────────▶ done
 *   │                 │       ┌────────drop─────────▲ ▲
 *   │                 ▼       │                       │
 *   └────record────▶ recording ───save───▶ saving ────┘
 * ```
 *
 * A dry run goes from `idle` to `done`. A failure or `stop` leads from any state but `done` to `stopped`.
 */
export type TaskState<Recording = TaskRecording> =
  | { kind: 'idle' }
  | { kind: 'replaying' }
  /** Memory has missed, and another worker's agent may be recording the task. */
  | { kind: 'waiting' }
  /** `handover` is absent if no replay was tried. */
  | { kind: 'recording' | 'saving'; recording: Recording; handover?: Handover }
  /** `trace` is the one that was replayed or saved. */
  | { kind: 'done'; result: TaskRunResult; trace?: Trace }
  /** `progress` is absent if the agent never had the page. */
  | { kind: 'stopped'; progress?: { done: StepReport[]; wrote: Wrote } };

/** What an agent is told when it takes over. */
export interface Handover {
  miss: TaskMiss;
  /** Whether the replay had written anything. If it had, or may have, the agent must carry on and not start again. */
  wrote: Wrote;
  /** The steps that were replayed and must not be repeated. */
  done: StepReport[];
  /** What the previous recording extracted after its last step. */
  extracts: ExtractStep[];
}

export interface TaskRunResult {
  /** `skipped`: the ledger has it as done, and `data` is what it extracted then. */
  source: 'agent' | 'memory' | 'healed' | 'skipped';
  /** The steps that were replayed, recorded or, in a dry run, would be. */
  steps: ListedStep[];
  /** For a rehearsal: the steps after its first write. */
  unreached?: StepReport[];
  /** What it sent that may change something. For a rehearsal, the first write that it would have sent. */
  writes: WriteReport[];
  durationMs: number;
  /** What the agent cost when the task was recorded. 0 unless it was replayed. */
  tokensSaved: number;
  /** Why memory could not do it as it was: for a heal, what had changed. */
  miss?: string;
  /** For an agent's run: whether its recording was saved, and if not, why. */
  saved?: boolean;
  unsaved?: string;
  /** What a further demonstration would settle. */
  doubts: OpenDoubt[];
  /** Variables that a replay will need, since the agent typed a secret that none held. */
  asks?: string[];
  /** The fresh result of each `extract` in the task, as plain JSON, by its `as` or else its intent. */
  data: Record<string, unknown>;
  dialogs: DialogReport[];
  downloads: Download[];
  /** The tabs and popups that it opened, and that are still open. */
  pages: Driver[];
}

/** The parts of a result that have no default. */
export type PartialResult = Partial<TaskRunResult> & Pick<TaskRunResult, 'source' | 'steps'>;

/** For a job that the ledger has as done. */
export function skippedResult(data: TaskRunResult['data']): TaskRunResult {
  const nothing = { steps: [], writes: [], doubts: [], dialogs: [], downloads: [], pages: [] };
  return { source: 'skipped', durationMs: 0, tokensSaved: 0, data, ...nothing };
}
