// Records one gesture on a generated page, replays it, and compares what the server got each time.
import { isDeepStrictEqual } from 'node:util';
import type { Session } from '@engram/cdp';
import type { EngramPage } from '@engram/core';
import type { Point } from '@engram/protocol';
import { randomFrom } from '../mutations/random.mjs';
import type { Site } from '../site.js';
import { click, GESTURES, type GestureKind, KINDS, pressKey } from './gestures.js';
import { generatePage } from './page.js';

const SEND: Point = { x: 640, y: 20 };
const REPLAY_TIMEOUT_MS = 4000;
/** Each of the page's nodes, so that a small one is pointed at as often as a large one. */
const BOXES = `[...stage.querySelectorAll('*')].map((node) => node.getBoundingClientRect().toJSON()).filter(({ width, height }) => width * height > 0)`;

/** A tab, its protocol session, and a site for it alone. */
export interface Stage {
  page: EngramPage;
  session: Session;
  site: Site;
}

export interface Trial {
  seed: number;
  kind: GestureKind;
  /** `refused`: it was saved, and its replay failed. `wrong`: the replay succeeded, and the server got something else. */
  verdict: 'same' | 'unsaved' | 'refused' | 'wrong';
  /** What it takes to understand any other verdict than `same`. */
  details: Record<string, unknown>;
}

/** A click on a node's very edge is rounded to either side of it, so points lie a little inside their pixel. */
function pointIn({ left, top, width, height }: DOMRect, share: () => number): Point {
  return { x: Math.floor(left + width * share()) + 0.25, y: Math.floor(top + height * share()) + 0.25 };
}

async function received({ page, site }: Stage): Promise<string[]> {
  await page.evaluate('Promise.allSettled(sent)');
  return site.hits.splice(0).sort();
}

async function runTrial(stage: Stage, seed: number): Promise<Trial> {
  const { page, session, site } = stage;
  const random = randomFrom('gesture', seed);
  const { html, widgets } = generatePage(random);
  const kind = random.pick(KINDS);
  const name = `gesture ${seed}`;
  site.routes['/'] = html;
  await page.goto(site.url);
  const boxes = (await page.evaluate(BOXES)) as DOMRect[];
  const point = (): Point => pointIn(random.pick(boxes), () => random.between(0, 999) / 1000);
  const [at, to] = [point(), point()];

  const recording = await page.task(name, async () => {
    await GESTURES[kind](session, at, to, random);
    await click(session, SEND);
  });
  const recorded = await received(stage);
  const details = { widgets, at, to, steps: recording.steps.map(({ description }) => description), recorded, html };
  if (!recording.saved) return { seed, kind, verdict: 'unsaved', details: { why: recording.unsaved, ...details } };

  const why = await page.task(name, { url: site.url, timeoutMs: REPLAY_TIMEOUT_MS }).then(() => undefined, String);
  const replayed = await received(stage);
  const verdict = why ? 'refused' : isDeepStrictEqual(replayed, recorded) ? 'same' : 'wrong';
  return { seed, kind, verdict, details: verdict === 'same' ? {} : { why, replayed, ...details } };
}

async function fillClipboard({ page, session, site }: Stage): Promise<void> {
  site.routes['/'] = '<input value="pasted" autofocus>';
  await page.goto(site.url);
  await click(session, { x: 20, y: 18 }, { count: 2 });
  await pressKey(session, 'c', ['copy']);
}

/** The stages share the seeds among them. */
export async function runTrials(stages: Stage[], first: number, count: number): Promise<Trial[]> {
  const seeds = Array.from({ length: count }, (_, index) => first + index).values();
  const trials: Trial[] = [];
  await Promise.all(
    stages.map(async (stage) => {
      await fillClipboard(stage);
      for (const seed of seeds) trials.push(await runTrial(stage, seed));
    }),
  );
  return trials.sort((a, b) => a.seed - b.seed);
}

/** Touch and pen are never saved, so they are left out of the share that is. */
export function figures(trials: Trial[]): { wrong: Trial[]; saved: number; replayed: number } {
  const count = (...verdicts: Trial['verdict'][]): number =>
    trials.filter(({ verdict }) => verdicts.includes(verdict)).length;
  const saved = count('same', 'refused', 'wrong');
  return {
    wrong: trials.filter(({ verdict }) => verdict === 'wrong'),
    saved: saved / trials.filter(({ kind }) => kind !== 'touch' && kind !== 'pen').length,
    replayed: count('same') / saved,
  };
}

/** Below these shares, refusing would pass for being right. */
export const WANTED = { saved: 0.85, replayed: 0.97 } as const;
