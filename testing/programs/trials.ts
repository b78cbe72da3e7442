// Runs a generated program three times with its agent at hand, and then alone, each time on new data.
import { isDeepStrictEqual } from 'node:util';
import type { EngramError } from '@engram/core';
import type { Stage } from '../gestures/trials.js';
import { randomFrom } from '../mutations/random.mjs';
import { Agent, AgentStuck } from './agent.js';
import { generateProgram } from './program.js';

const DEMONSTRATIONS = 3;
/** Long enough that a busy machine is no reason for a refusal. */
const STEP_TIMEOUT_MS = 20_000;
/** Below this share, refusing would pass for being right. */
export const WANTED_ALONE = 0.95;

export interface Trial {
  seed: number;
  constructs: string[];
  /** `wrong`: in some run the server got something other than the program's writes, or nothing with no error. */
  verdict: 'alone' | 'refused' | 'wrong';
  /** How often the agent ran. */
  demonstrations: number;
  /** A line for each run. */
  runs: string[];
}

async function runTrial({ page, session, site }: Stage, seed: number): Promise<Trial> {
  const { constructs, run } = generateProgram(randomFrom('program', seed));
  const trial: Trial = { seed, constructs, verdict: 'alone', demonstrations: 0, runs: [] };
  for (let number = 0; number <= DEMONSTRATIONS && trial.verdict === 'alone'; number++) {
    const { routes, variables, steps, writes } = run(randomFrom('data', seed, number), number);
    Object.assign(site.routes, routes);
    const [name, options] = [`program ${seed}`, { url: site.url, variables, timeoutMs: STEP_TIMEOUT_MS }];
    const running =
      number < DEMONSTRATIONS ? page.task(name, () => steps(new Agent(session)), options) : page.task(name, options);
    const result = await running.catch((error: EngramError | AgentStuck) => {
      if (error instanceof AgentStuck || (error.wrote !== undefined && error.code !== 'internal')) return error;
      throw new Error(`case ${seed} failed`, { cause: error });
    });
    const got = site.hits.splice(0);
    const failed = result instanceof Error;
    if (!isDeepStrictEqual(got, writes) && !(failed && got.length === 0)) trial.verdict = 'wrong';
    else if (failed) trial.verdict = 'refused';
    if (!failed && result.source === 'agent') trial.demonstrations++;
    const outcome = failed
      ? result.message.split('\n')[0]
      : [result.source, result.miss, result.unsaved].filter(Boolean).join(': ');
    trial.runs.push(
      `${JSON.stringify(variables)} ${outcome}${trial.verdict === 'wrong' ? `. Sent ${got}, and not ${writes}` : ''}`,
    );
  }
  return trial;
}

/** The stages share the seeds among them. */
export async function runTrials(stages: Stage[], first: number, count: number): Promise<Trial[]> {
  const seeds = Array.from({ length: count }, (_, index) => first + index).values();
  const trials: Trial[] = [];
  await Promise.all(
    stages.map(async (stage) => {
      for (const seed of seeds) trials.push(await runTrial(stage, seed));
    }),
  );
  return trials.sort((a, b) => a.seed - b.seed);
}

export function shareAlone(trials: Trial[]): number {
  return trials.filter(({ verdict }) => verdict === 'alone').length / trials.length;
}
