// `engram demo`: one job, four times. Everything printed is what really happened.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type ActResult, Engram, EngramError, type EngramPage } from '@engram/core';
import { paint, type Style } from '../terminal.js';
import { type App, startApp } from './app.js';

const JOB = [
  'type {{reference}} in the Reference field',
  "select 'Bank transfer' in Method",
  "click Pay in the '{{customer}}' row",
];

const INVOICES = [
  { customer: 'Birch & Sons', amount: '$480.00' },
  { customer: 'Fjord Foods', amount: '$1,250.00' },
  { customer: 'Fjord Foods North', amount: '$9,900.00' },
  { customer: 'Kestrel Print', amount: '$75.50' },
];

const SOURCE_STYLES: Record<ActResult['source'], Style> = {
  memory: 'green',
  healed: 'cyan',
  rules: 'yellow',
  model: 'yellow',
};
/** A missing row is watched for until the deadline, in case it is only late. */
const REFUSAL_TIMEOUT_MS = 1500;
const WIDTH = Math.max(...JOB.map((instruction) => instruction.length));

function printStep(instruction: string, label: string, style: Style, ms: number): void {
  console.log(
    `   ${instruction.padEnd(WIDTH)}  ${paint(style, label.padEnd(7))} ${`${Math.round(ms)} ms`.padStart(8)}`,
  );
}

function printNote(text: string): void {
  console.log(paint('dim', text.replace(/^/gm, '     ')));
}

/** Runs the job, and says what the app's server received. It gives each step's source, or `refused`. */
async function runJob(
  page: EngramPage,
  app: App,
  title: string,
  variables: Record<string, string>,
  timeoutMs?: number,
): Promise<string[]> {
  console.log(`\n${paint('bold', title)}`);
  printNote(`customer: ${variables.customer}, reference: ${variables.reference}`);
  await page.goto(app.url);
  const sources: string[] = [];
  for (const instruction of JOB) {
    const started = performance.now();
    try {
      const { source, durationMs, miss } = await page.act(instruction, { variables, timeoutMs });
      printStep(instruction, source, SOURCE_STYLES[source], durationMs);
      if (source === 'healed' && miss) printNote(miss);
      sources.push(source);
    } catch (error) {
      if (!(error instanceof EngramError) || error.code !== 'owner_missing' || timeoutMs === undefined) throw error;
      printStep(instruction, 'refused', 'red', performance.now() - started);
      printNote(String(error));
      sources.push('refused');
    }
  }
  const received = app.payments
    .splice(0)
    .map(({ customer, reference, method }) => `pay ${customer} by ${method?.toLowerCase()}, reference ${reference}`);
  console.log(`   The server received: ${received.join('; ') || 'nothing'}`);
  return sources;
}

function teachers(sources: string[]): string {
  const model = `the configured model${process.env.ENGRAM_LLM_MODEL ? ` (${process.env.ENGRAM_LLM_MODEL})` : ''}`;
  return [...new Set(sources)].map((source) => (source === 'model' ? model : 'the built-in rules')).join(' and ');
}

export async function runDemo({ headed }: { headed?: boolean }): Promise<void> {
  // The demo's memory is its own, and starts empty each time.
  const folder = mkdtempSync(join(tmpdir(), 'engram-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const app = await startApp(INVOICES);
  try {
    const engram = await Engram.launch({
      cacheBackend: 'sqlite',
      cachePath: join(folder, 'cache.db'),
      mode: 'auto',
      heal: true,
      headless: headed ? false : undefined,
    });
    try {
      const page = await engram.newPage();
      console.log(`Paying an invoice in a small app at ${app.url}`);
      const learned = await runJob(page, app, '1. Learn the job', { customer: 'Kestrel Print', reference: 'A-101' });
      console.log(`   Learned by ${teachers(learned)}.`);
      await runJob(page, app, '2. Run it again, with new values', { customer: 'Birch & Sons', reference: 'A-102' });

      Object.assign(app, { design: 'cards', invoices: INVOICES.toReversed() });
      await runJob(page, app, '3. The app is redesigned as cards, and sorted the other way', {
        customer: 'Fjord Foods',
        reference: 'A-103',
      });

      app.invoices = app.invoices.filter(({ customer }) => customer !== 'Fjord Foods');
      await runJob(
        page,
        app,
        '4. The wanted invoice is gone, and one with a similar name remains',
        { customer: 'Fjord Foods', reference: 'A-104' },
        REFUSAL_TIMEOUT_MS,
      );

      const { hits, heals, modelCalls, tokens } = engram.stats();
      console.log(`\n${hits} steps from memory, ${heals} healed, ${modelCalls} model calls, ${tokens} tokens.`);
    } finally {
      await engram.close();
    }
  } finally {
    app.close();
  }
}
