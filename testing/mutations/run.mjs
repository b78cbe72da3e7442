// Learns each target in one browser, replays its cases frozen in another, and judges by what the page received.
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { lessons } from './cases.mjs';
import { actOn, mount, readBack } from './in-page.mjs';
import { answer } from './stand-in.mjs';

const SHELL = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Admin</title><body>';
/** A refusal takes its whole timeout, so several tabs wait at once. */
const TABS = 10;
/** Long enough for healing to have its turn. */
const BRIEF_MS = 600;
const PATIENT_MS = 3000;
const LAST_RESORT_MS = 20_000;
/** Refusals that show that the page was looked at, unlike a timeout on a busy machine. */
const VERDICTS = ['not_found', 'owner_missing', 'ambiguous', 'not_remembered'];

/**
 * Lessons share instructions and a site, so each has a store of its own, found through the call that is running.
 * It is a `MemoryStore` itself, since Engram would keep a copy of any other kind, and the lessons would share that.
 */
function storeOf(current, MemoryStore) {
  const methods = ['get', 'put', 'history', 'list', 'delete', 'lease', 'release'];
  const delegate = (name) => [name, (...parts) => current.getStore().store[name](...parts)];
  return Object.assign(new MemoryStore(), Object.fromEntries(methods.map(delegate)));
}

function judge({ action }, { keeps = true, target, value }, seen, error) {
  if (seen.events.some(({ id }) => !keeps || id !== target)) return 'wrong';
  if (error) return 'refused';
  const done = { click: seen.events.length === 1, check: seen.checked }[action] ?? seen.value === value;
  return keeps && done ? 'right' : 'wrong';
}

async function perform({ page, url, asTask, learns }, instruction, attempt, timeoutMs, reload) {
  if (reload) await page.goto(url);
  await page.evaluate(mount, attempt.html);
  const options = { variables: attempt.variables, timeoutMs };
  const agent = learns ? () => page.evaluate(actOn, { ...attempt, action: instruction.action }) : undefined;
  const doing = asTask ? page.task('the task', agent, options) : page.act(instruction.text, options);
  const { source, miss, unsaved, error } = await doing.catch((error) => ({ error }));
  const seen = await page.evaluate(readBack, attempt.target);
  const touched = [...new Set(seen.events.map(({ id }) => id))];
  // No instruction named a task's record by its key, so other cells may rightly tell it from a double.
  const mayTell = asTask && attempt.changes?.at(-1) === 'duplicate the key' && touched.join() === attempt.target;
  const outcome = mayTell ? 'refused' : judge(instruction, attempt, seen, error ?? unsaved);
  return {
    outcome,
    touched,
    source,
    code: error?.facts?.reason ?? error?.code,
    message: error?.message ?? unsaved ?? miss,
  };
}

/** On a busy machine a call may end before it has learned or healed, so only a target that is gone is refused for good. */
async function performPatiently(tab, instruction, attempt, reload) {
  const first = await perform(tab, instruction, attempt, PATIENT_MS, reload);
  const ranOut = first.outcome === 'refused' && (first.code === 'timeout' || tab.learns || attempt.keeps);
  return ranOut ? perform(tab, instruction, attempt, LAST_RESORT_MS, true) : first;
}

async function replay(tab, instruction, variation) {
  const first = await perform(tab, instruction, variation, BRIEF_MS, variation.reload);
  const settled = first.outcome !== 'refused' || (!variation.keeps && VERDICTS.includes(first.code));
  return settled ? first : performPatiently(tab, instruction, variation, true);
}

async function runLesson([learner, replayer], lesson, store, detailed) {
  const { instruction, traits, original, variations } = lesson;
  const learning = await performPatiently(learner, instruction, original, false);
  const unlearned = { ...learning, outcome: learning.outcome === 'wrong' ? 'wrong' : 'unlearned', learning: true };
  const stored = [];
  if (detailed) for await (const { value } of store.list()) stored.push(value);
  const results = [];
  for (const variation of variations) {
    const { seed, keeps, changes, another, variables, target } = variation;
    results.push({
      ...{ seed, keeps, changes, another, variables, target, ...traits },
      ...{ instruction: instruction.text, by: instruction.by },
      ...(learning.outcome === 'right' ? await replay(replayer, instruction, variation) : unlearned),
      ...(detailed && { original, html: variation.html, stored }),
    });
  }
  return results;
}

/**
 * Runs `count` cases from seed `first` on, and gives one result for each. The product is passed in, so that the
 * caller chooses between its sources and its build. `detailed` keeps the pages and what was stored.
 * With `asTask`, a script acts on the target with no instruction, and is recorded and replayed as a task.
 */
export async function runCases({ Engram, MemoryStore, fakeModel }, { first, count, detailed = false, asTask = false }) {
  const current = new AsyncLocalStorage();
  const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(SHELL));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const shared = { cacheBackend: storeOf(current, MemoryStore), logLevel: 'silent', rules: true, heal: true };
  const model = fakeModel(({ prompt }) => answer(prompt, current.getStore().lesson));
  const queue = lessons(first, count);
  const engrams = [];
  const results = [];

  const openTab = async (engram) => {
    const page = await engram.newPage();
    await page.goto(url);
    return { page, url, asTask, learns: engram === engrams[0] };
  };
  const work = async () => {
    let tabs;
    for (const lesson of queue) {
      tabs ??= await Promise.all(engrams.map(openTab));
      const store = new MemoryStore();
      results.push(...(await current.run({ lesson, store }, runLesson, tabs, lesson, store, detailed)));
    }
  };

  try {
    engrams.push(await Engram.launch({ ...shared, mode: 'auto', model, maxRetries: 0 }));
    engrams.push(await Engram.launch({ ...shared, mode: 'frozen' }));
    await Promise.all(Array.from({ length: TABS }, work));
    return results.sort((a, b) => a.seed - b.seed);
  } finally {
    server.close().closeAllConnections();
    await Promise.all(engrams.map((engram) => engram.close()));
  }
}
