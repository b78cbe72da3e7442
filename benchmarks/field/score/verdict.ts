// How the runs of a task add up to its verdict.

/** The number of runs in a row, with no agent, after which a task is right. */
const REPLAYS_NEEDED = 3;
const MAX_DEMONSTRATIONS = 2;

export type Verdict = 'right' | 'right after two' | 'refused' | 'not saved' | 'wrong' | 'script failed';

export interface Score {
  verdict: Verdict;
  /** Why it is not right, or why the agent was needed again. */
  causes: string[];
  /** A run that failed left the data neither as it was nor as was asked. */
  damaged?: boolean;
  /** A check had a part in a refusal: it stopped a write, or doubted a run that had done what was asked. */
  checked?: 'write' | 'outcome';
}

/** What Engram said of a run. */
export type Claim =
  | { by: 'memory' }
  | { by: 'agent'; miss?: string; unsaved?: string }
  | { by: 'nobody'; verdict: 'refused' | 'script failed'; error: string };

export interface JudgedRun {
  claim: Claim;
  /** How the result differs from what was asked. */
  problems: string[];
  changedData: boolean;
}

/** The score of a task's runs so far, or `undefined` if it takes another run to tell. */
export function scoreRuns(runs: JudgedRun[]): Score | undefined {
  const last = runs.at(-1);
  if (!last) return undefined;
  const misses = runs.flatMap(({ claim }, index) =>
    index > 0 && claim.by === 'agent' ? [`run ${index + 1} needed the agent: ${claim.miss}`] : [],
  );

  const failure = failureOf(last, runs.length === 1);
  if (failure) {
    const causes = [...misses, ...failure.causes.map((cause) => `run ${runs.length}: ${cause}`)];
    return { ...failure, causes, checked: failure.verdict === 'refused' ? checkBehind(last, causes) : undefined };
  }
  if (misses.length >= MAX_DEMONSTRATIONS)
    return { verdict: 'refused', causes: misses, checked: checkBehind(last, misses) };
  const replays = runs.length - 1 - runs.findLastIndex(({ claim }) => claim.by === 'agent');
  if (replays < REPLAYS_NEEDED) return undefined;
  return { verdict: misses.length === 0 ? 'right' : 'right after two', causes: misses };
}

function checkBehind({ claim, changedData, problems }: JudgedRun, causes: string[]): Score['checked'] {
  if (claim.by === 'nobody' && changedData && problems.length === 0) return 'outcome';
  return causes.some((cause) => /the page tried to send/.test(cause)) ? 'write' : undefined;
}

/** `isRecording` says that memory was empty, so that whatever was done was done by the script. */
export function failureOf({ claim, problems, changedData }: JudgedRun, isRecording = false): Score | undefined {
  if (claim.by === 'nobody') {
    const damaged = changedData && problems.length > 0;
    const effects = damaged ? problems : changedData ? ['the data is as was asked, all the same'] : [];
    return { verdict: claim.verdict, causes: [claim.error, ...effects], damaged };
  }
  if (problems.length > 0) return { verdict: isRecording ? 'script failed' : 'wrong', causes: problems };
  if (claim.by === 'agent' && claim.unsaved) return { verdict: 'not saved', causes: [claim.unsaved] };
  return undefined;
}

export function isRight({ verdict }: Score): boolean {
  return verdict === 'right' || verdict === 'right after two';
}
