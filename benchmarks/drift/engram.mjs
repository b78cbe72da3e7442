// Engram's three attempts at a target, through its public API.
import { join } from 'node:path';
import { Engram } from '@engram/core';
import { parse } from './instruction.mjs';
import { judge } from './judge.mjs';

const LEARN_MS = 8000;

/** An AI SDK model that always gives `answer()`. */
const standIn = (answer) => ({
  specificationVersion: 'v4',
  provider: 'stand-in',
  modelId: 'listed-element',
  supportedUrls: {},
  doGenerate: async () => ({
    content: [{ type: 'text', text: JSON.stringify(answer()) }],
    finishReason: { unified: 'stop' },
    usage: { inputTokens: { total: 0 }, outputTokens: { total: 0 } },
    warnings: [],
  }),
});

const refsOf = (outline, test) =>
  outline.split('\n').flatMap((line) => (test(line) && /\[ref=(\w+)\]/.exec(line)?.[1]) || []);

/** An element's ref, by a mark that the outline shows. The mark is gone before anything is learned. */
async function refOf(page, element) {
  const selected = (line) => line.includes('[selected]');
  const mark = (value) =>
    element.evaluate((element, value) => {
      const before = element.ariaSelected;
      element.ariaSelected = value;
      return before;
    }, value);
  const original = await mark('false');
  const plain = await page.outline();
  await mark('true');
  const marked = await page.outline();
  await mark(original);

  const others = refsOf(plain, selected);
  const [ref] = refsOf(marked, selected).filter((ref) => !others.includes(ref));
  if (ref) return ref;
  // Only controls show the mark. A checkbox that takes its name from the text is not the text.
  const text = (await element.innerText()).trim();
  const lines = refsOf(
    plain,
    (line) => text !== '' && !line.includes('- checkbox') && line.includes(` ${JSON.stringify(text)} `),
  );
  if (lines.length === 1) return lines[0];
  throw new Error('the outline has no line for the element');
}

function attempt(stage, side, instruction, { timeoutMs, prepare, ...options }) {
  const act = async ([element]) => {
    const cachePath = join(stage.folder, 'memory.db');
    const engram = await Engram.connect(stage.cdpUrl, { cachePath, logLevel: 'silent', ...options });
    try {
      const [page] = engram.pages();
      await prepare?.(page, element);
      const { source, miss } = await page.act(instruction, { timeoutMs });
      return { source, miss };
    } finally {
      await engram.close();
    }
  };
  return judge(stage, side, act, { live: parse(instruction).toggles });
}

/** Learns on the older version, from a model that knows the listed element. */
export function learn(stage, { older, instruction }, scope) {
  const { action, value } = parse(instruction);
  const candidates = [];
  const steps = [{ action, pick: 'label', value: value === undefined ? null : '{{1}}', candidates }];
  return attempt(stage, older, instruction, {
    scope,
    rules: false,
    model: standIn(() => ({ steps, more: false })),
    timeoutMs: LEARN_MS,
    prepare: async (page, element) => candidates.push({ ref: await refOf(page, element), confidence: 1 }),
  });
}

/** Tries the built-in rules alone on the older version. The stand-in keeps out any model that the environment names. */
export function tryRules(stage, { older, instruction }, timeoutMs) {
  const model = standIn(() => ({ steps: [], more: false }));
  return attempt(stage, older, instruction, { mode: 'off', rules: true, model, maxRetries: 0, timeoutMs });
}

/** Runs on the newer version from memory alone. */
export function recall(stage, { newer, instruction }, scope, timeoutMs) {
  return attempt(stage, newer, instruction, { scope, mode: 'frozen', timeoutMs });
}
