// What the checks of screens, writes and outcomes add to a warm replay: a trace beside itself without their evidence.
import { join } from 'node:path';
import { Engram, type EngramPage, type Variables } from '@engram/core';

const MOST_ADDED = 1.1;

/** The parts of a stored trace that hold the evidence. */
interface Trace {
  writes?: unknown;
  demonstrations?: number;
  steps: { screen?: unknown; doubts?: unknown; effects?: object }[];
}

interface Job {
  title: string;
  steps: { instruction: string }[];
  secrets?: Variables;
}

type Script = (url: string, job: Job) => Promise<() => Promise<unknown>>;

/** What the speed benchmark's harness, which is untyped, lends. */
export interface Harness {
  jobs: Job[];
  folder: string;
  launchOptions: Parameters<typeof Engram.launch>[0];
  open(page: EngramPage, job: Job): Promise<unknown>;
  race(job: Job, scripts: Record<string, Script>): Promise<Record<string, number>>;
}

function withoutEvidence({ writes: _, demonstrations: __, steps, ...trace }: Trace): Trace {
  const bare = steps.map(({ screen: _, doubts: __, effects, ...step }) => ({
    ...step,
    effects: effects && { ...effects, outcome: undefined, complains: true as const },
  }));
  return { ...trace, steps: bare };
}

export async function checks({ jobs, folder, launchOptions, open, race }: Harness): Promise<boolean> {
  const launch = (name: string): Promise<Engram> => Engram.launch({ ...launchOptions, cachePath: join(folder, name) });
  const [checked, bare] = await Promise.all([launch('checked.db'), launch('bare.db')]);
  const replayOn =
    (page: EngramPage): Script =>
    async (_, job) => {
      await open(page, job);
      return () => page.task(job.title, { variables: job.secrets });
    };
  try {
    const page = await checked.newPage();
    for (const job of jobs) {
      await open(page, job);
      const agent = async (): Promise<void> => {
        for (const { instruction } of job.steps) await page.act(instruction);
      };
      await page.task(job.title, agent, { variables: job.secrets });
    }
    const strip = (key: string, value: unknown): unknown =>
      key === 'traces' ? (value as Trace[]).map(withoutEvidence) : value;
    await bare.memory.import(JSON.stringify(JSON.parse(await checked.memory.export(), strip)));

    const scripts = { 'With the checks': replayOn(page), Without: replayOn(await bare.newPage()) };
    const ratios: number[] = [];
    for (const job of jobs) {
      const { 'With the checks': slower = 0, Without: faster = 0 } = await race(job, scripts);
      ratios.push(slower / faster);
      console.log(`  The checks take it to ${(slower / faster).toFixed(2)} times as long.`);
    }
    return ratios.every((ratio) => ratio <= MOST_ADDED);
  } finally {
    await Promise.all([checked.close(), bare.close()]);
  }
}
