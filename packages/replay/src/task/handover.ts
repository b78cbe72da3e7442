// What a run reports and stores when an agent, and not memory, has done the task.
import type { RevisionCause } from '@engram/cache';
import type { RecordingSession } from '../record/recording-session.js';
import { missInWords } from '../trace/miss.js';
import type { Handover, PartialResult } from './state.js';

export function agentResult(
  recording: RecordingSession,
  handover: Handover | undefined,
  unsaved?: string,
): PartialResult {
  return {
    ...recording.outputs,
    source: 'agent',
    steps: [],
    miss: handover && missInWords(handover.miss),
    saved: !unsaved,
    ...(unsaved && { unsaved }),
  };
}

/** Why a task that had a recording gets another. */
export function causeOf({ miss, wrote }: Handover): RevisionCause {
  const reason = `${wrote === 'no' ? 'recorded again' : 'resumed by the agent'}: ${missInWords(miss)}`;
  return { reason, heal: miss.kind === 'diverged' ? reason : undefined };
}
