// `engram settle`: a person answers a task's doubts, in place of a further run of the agent.
import { createInterface } from 'node:readline/promises';
import { EngramReplayError } from '@engram/base';
import { hostOf, reviseEntry } from '@engram/core/host';
import { type Question, questionsOf, type StoredTask } from '@engram/replay';
import type { EntryFlags } from '../commands/declare.js';
import { badInput } from '../failure.js';
import { changeMemory, readMemory } from '../store.js';
import { counted, note, print, printable, printJson } from '../terminal.js';
import { entriesCalled, onlyOne } from './find.js';
import { readStored } from './wording.js';

type Traces = StoredTask['traces'];

interface SettleFlags extends EntryFlags {
  answer?: string[];
}

/** `key` is the same for a doubt before and after others are settled. */
interface TaskQuestion extends Question {
  trace: number;
  key: string;
}

/** Gives the number of the chosen answer, from 1, or `undefined` to leave the doubt open. */
type Chooser = (question: TaskQuestion, number: number) => Promise<number | undefined>;

function questionsIn(traces: Traces): TaskQuestion[] {
  return traces.flatMap((each, trace) =>
    questionsOf(each).map((question) => ({ ...question, trace, key: `${trace} ${question.step} ${question.why}` })),
  );
}

function linesOf({ step, description, why, answers }: Question, number: number): string[] {
  const choices = answers.map(({ text }, at) => `  ${at + 1}) ${text}`);
  const place = step > 0 ? `Step ${step}, ${description}: ` : 'A variable: ';
  const lines = [
    `Doubt ${number}. ${place}${why}.`,
    ...(choices.length > 0 ? choices : ['  Only a run of the agent can settle this.']),
  ];
  return lines.map(printable);
}

function fromFlags(given: string[], questions: Question[]): Chooser {
  const choices = new Map<number, number>();
  for (const pair of given) {
    const [number = 0, choice = 0] = /^(\d+)=(\d+)$/.exec(pair)?.slice(1).map(Number) ?? [];
    if (!questions[number - 1]?.answers[choice - 1] || choices.has(number))
      throw badInput(
        `--answer ${pair} ${choices.has(number) ? 'answers a doubt again' : 'is no answer to a doubt of this task'}`,
        'Nothing was changed. Give the number of a doubt and that of its answer, as in --answer 1=2. With --json, they are listed.',
      );
    choices.set(number, choice);
  }
  return async (_, number) => choices.get(number);
}

function atTerminal(): Chooser & Disposable {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: false });
  const ended = new Promise<string>((resolve) => terminal.once('close', () => resolve('')));
  const choose: Chooser = async (question, number) => {
    for (const line of ['', ...linesOf(question, number)]) note(line);
    while (question.answers.length > 0) {
      const reply = (
        await Promise.race([ended, terminal.question('Which is it? Enter leaves it open: ').catch(() => '')])
      ).trim();
      if (reply === '') break;
      if (question.answers[Number(reply) - 1]) return Number(reply);
    }
    return undefined;
  };
  return Object.assign(choose, { [Symbol.dispose]: () => terminal.close() });
}

/** One answer may settle several doubts, and those are not asked. */
async function settled(traces: Traces, choose: Chooser): Promise<{ traces: Traces; answers: string[] }> {
  const answers: string[] = [];
  for (const [at, { key }] of questionsIn(traces).entries()) {
    const question = questionsIn(traces).find((each) => each.key === key);
    const answer = question?.answers[((await choose(question, at + 1)) ?? 0) - 1];
    if (!question || !answer) continue;
    traces = traces.with(question.trace, answer.settled());
    answers.push(`${question.step > 0 ? `step ${question.step}: ` : ''}${answer.text}`);
  }
  return { traces, answers };
}

export async function settle(name: string, flags: SettleFlags): Promise<void> {
  const entry = await readMemory(flags, async (memory) =>
    memory.get(onlyOne(name, await entriesCalled(memory, name, { site: flags.site, kind: 'task' })).id),
  );
  const task = readStored('task', entry?.value) as StoredTask | undefined;
  if (!entry || !task)
    throw new EngramReplayError('not_remembered', `what is stored for ${JSON.stringify(name)} is not valid`, {
      remedy: 'Record it again.',
    });

  const asks = !flags.answer && !flags.json && process.stdin.isTTY && process.stderr.isTTY;
  const terminal = asks ? atTerminal() : undefined;
  const choose = terminal ?? fromFlags(flags.answer ?? [], questionsIn(task.traces));
  const { traces, answers } = await settled(task.traces, choose).finally(() => terminal?.[Symbol.dispose]());
  if (answers.length > 0)
    await changeMemory(flags, (memory) =>
      reviseEntry(hostOf(memory), entry, { ...task, traces }, `settled by hand: ${answers.join('; ')}`),
    );

  const open = questionsIn(traces);
  if (flags.json) {
    const doubts = open.map(({ step, description, why, answers }) => ({
      step,
      description,
      why,
      answers: answers.map(({ text }) => text),
    }));
    return printJson({ settled: answers.length, doubts });
  }
  if (!asks && open.length > 0) print(open.map((each, at) => linesOf(each, at + 1).join('\n')).join('\n\n'));
  if (answers.length > 0)
    note(`Settled ${counted(answers.length, 'doubt')}. \`engram rollback\` undoes that.`, 'green');
  if (open.length === 0) note(`${JSON.stringify(task.task)} has no doubts${answers.length > 0 ? ' left' : ''}.`);
  else if (!asks) note('Answer in a terminal, or as in --answer 1=2.', 'dim');
}
