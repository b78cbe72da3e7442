// The drift benchmark: learns each target on an app's older version, and runs it on the newer. See README.md.
import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { BASELINES, replay } from './baselines.mjs';
import { learn, recall, tryRules } from './engram.mjs';
import { misses, table } from './report.mjs';
import { byScene, Stage } from './stage.mjs';
import { TARGETS } from './targets/index.mjs';

const { only, match, quick, verbose, json, timeout } = parseArgs({
  options: {
    only: { type: 'string' },
    match: { type: 'string', default: '' },
    quick: { type: 'boolean' },
    verbose: { type: 'boolean' },
    json: { type: 'string' },
    timeout: { type: 'string', default: '2500' },
  },
}).values;
const timeoutMs = Number(timeout);
if (!(timeoutMs > 0)) throw new Error('--timeout takes a number of milliseconds');
const targets = TARGETS.filter(({ app, id }) => (!only || app === only) && new RegExp(match, 'i').test(id));
if (targets.length === 0) throw new Error('No target fits --only and --match');

const markupOf = (element) => element?.evaluate(({ outerHTML }) => outerHTML.replace(/\s+/g, ' ').slice(0, 400));
/** Targets that start from the same instruction on the same page share what was learned. A frozen run writes nothing. */
const lessons = new Map();
const lessonOf = ({ older, instruction }) => `${older.screen} ${instruction}`;
const results = new Map();

async function onOlder(stage, target) {
  if (lessons.has(lessonOf(target))) return;
  const lesson = { scope: `target-${lessons.size}`, stored: {} };
  lessons.set(lessonOf(target), lesson);
  await stage.show(target.older);
  const [element] = await stage.elements(target.older);
  lesson.markup = await markupOf(element);
  if (!quick)
    for (const [name, { record }] of Object.entries(BASELINES))
      lesson.stored[name] = await record(stage.page, element, target);
  lesson.learned = await learn(stage, target, lesson.scope);
  if (!quick) lesson.rules = await tryRules(stage, target, timeoutMs);
}

async function onNewer(stage, target) {
  const { id, app, gone, newer } = target;
  const { scope, stored, markup, learned, rules } = lessons.get(lessonOf(target));
  await stage.show(newer);
  const [answer] = await stage.elements(newer);
  const result = { id, app, gone, older: markup, newer: await markupOf(answer), learned, rules };
  for (const name of Object.keys(stored))
    result[name] = { stored: stored[name], ...(await replay(stage, target, BASELINES[name], stored[name])) };
  result.engram =
    learned.outcome === 'right'
      ? await recall(stage, target, scope, timeoutMs)
      : { outcome: 'refused', detail: `not learned: ${learned.detail}` };
  results.set(target, result);
}

// A middle version is one pair's newer page and the next pair's older, so both are done on one load. A target's older
// page always comes first: the numbered versions sort that way, and a framework is never on both sides.
const visits = targets
  .flatMap((target) => [
    { target, side: target.older, visit: onOlder },
    { target, side: target.newer, visit: onNewer },
  ])
  .map((each) => ({ ...each, late: Number(targets.every(({ older }) => older.screen !== each.side.screen)) }))
  .sort((a, b) => a.late - b.late || byScene(a.side, b.side));

const started = performance.now();
const stage = await Stage.open();
try {
  for (const [index, { target, visit }] of visits.entries()) {
    if (process.stderr.isTTY) process.stderr.write(`${index + 1}/${visits.length}\r`);
    await visit(stage, target);
  }
} finally {
  await stage.close();
}

const all = targets.map((target) => results.get(target));
if (json) await writeFile(json, `${JSON.stringify(all, null, 2)}\n`);
if (verbose) console.log(misses(all));
console.log(`${table(all)}\nTook ${Math.round((performance.now() - started) / 1000)} s.`);
process.exitCode = all.some(({ engram }) => engram.outcome === 'wrong') ? 1 : 0;
