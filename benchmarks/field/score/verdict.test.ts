import { expect, it } from 'vitest';
import { type JudgedRun, scoreRuns } from './verdict.js';

const agent: JudgedRun = { claim: { by: 'agent', miss: 'pinned' }, problems: [], changedData: true };
const replay: JudgedRun = { claim: { by: 'memory' }, problems: [], changedData: true };
const refusal: JudgedRun = {
  claim: { by: 'nobody', verdict: 'refused', error: 'diverged' },
  problems: ['missing'],
  changedData: false,
};
const misdone = (run: JudgedRun): JudgedRun => ({ ...run, problems: ['unexpected'], changedData: true });

it.each<[string, JudgedRun[], string | undefined]>([
  ['two replays do not yet tell', [agent, replay, replay], undefined],
  ['three replays are right', [agent, replay, replay, replay], 'right'],
  ['the replays must be in a row', [agent, replay, replay, agent, replay], undefined],
  ['a second demonstration is counted', [agent, replay, agent, replay, replay, replay], 'right after two'],
  ['a third demonstration is a refusal', [agent, agent, replay, agent], 'refused'],
  ['an error is a refusal', [agent, replay, refusal], 'refused'],
  ['a false success is wrong', [agent, replay, replay, misdone(replay)], 'wrong'],
  ['a false success is wrong though the agent took over', [agent, misdone(agent)], 'wrong'],
  ["a bad recording is the script's", [misdone(agent)], 'script failed'],
  ['a recording may not be saved', [{ ...agent, claim: { by: 'agent', unsaved: 'a canvas' } }], 'not saved'],
])('%s', (_, runs, verdict) => {
  expect(scoreRuns(runs)?.verdict).toBe(verdict);
});

it('marks a refusal only if it left the data neither as it was nor as was asked', () => {
  const done: JudgedRun = { ...refusal, problems: [], changedData: true };
  expect([refusal, done, misdone(refusal)].map((run) => scoreRuns([agent, run])?.damaged)).toEqual([
    false,
    false,
    true,
  ]);
});

it('says which check had a part in a refusal', () => {
  const stopped: JudgedRun = {
    ...agent,
    claim: { by: 'agent', miss: 'the page tried to send POST /, and it was stopped' },
  };
  const done: JudgedRun = { ...refusal, problems: [], changedData: true };
  const runs = [
    [agent, stopped, agent],
    [agent, done],
    [agent, refusal],
  ];
  expect(runs.map((each) => scoreRuns(each)?.checked)).toEqual(['write', 'outcome', undefined]);
});
