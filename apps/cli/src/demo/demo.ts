// `engram demo`: one job, four times. Everything printed is what really happened.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Engram, EngramError, type EngramOptions, type EngramPage } from '@engram/core';
import { configure } from '@engram/core/host';
import type { BrowserFlags, JsonFlag } from '../commands/declare.js';
import { openBrowser, optionsFrom } from '../store.js';
import { type AnsiStyle, paint, print, printJson, SOURCE_STYLES } from '../terminal.js';
import { type DemoApp, startApp } from './app.js';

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

/** A missing row is watched for until the deadline, in case it is only late. */
const REFUSAL_TIMEOUT_MS = 1500;
const WIDTH = Math.max(...JOB.map((instruction) => instruction.length));

type Say = (text: string) => void;

interface Stage {
  page: EngramPage;
  app: DemoApp;
  say: Say;
}

/** `sources` has each step's, or `refused`. `received` is what the app's server was asked to do. */
interface DemoRun {
  title: string;
  sources: string[];
  received: string[];
}

function stepLine(instruction: string, label: string, style: AnsiStyle, ms: number): string {
  return `   ${instruction.padEnd(WIDTH)}  ${paint(style, label.padEnd(7))} ${`${Math.round(ms)} ms`.padStart(8)}`;
}

function noteLine(text: string): string {
  return paint('dim', text.replace(/^/gm, '     '));
}

async function runJob(
  { page, app, say }: Stage,
  title: string,
  customer: string,
  reference: string,
  timeoutMs?: number,
): Promise<DemoRun> {
  say(`\n${paint('bold', title)}`);
  say(noteLine(`customer: ${customer}, reference: ${reference}`));
  await page.goto(app.url);
  const variables = { customer, reference };
  const sources: string[] = [];
  for (const instruction of JOB) {
    const started = performance.now();
    try {
      const { source, durationMs, miss } = await page.act(instruction, { variables, timeoutMs });
      say(stepLine(instruction, source, SOURCE_STYLES[source], durationMs));
      if (source === 'healed' && miss) say(noteLine(miss));
      sources.push(source);
    } catch (error) {
      if (!(error instanceof EngramError) || error.code !== 'owner_missing' || timeoutMs === undefined) throw error;
      say(stepLine(instruction, 'refused', 'red', performance.now() - started));
      say(noteLine(String(error)));
      sources.push('refused');
    }
  }
  const received = app.payments
    .splice(0)
    .map((paid) => `pay ${paid.customer} by ${paid.method?.toLowerCase()}, reference ${paid.reference}`);
  say(`   The server received: ${received.join('; ') || 'nothing'}`);
  return { title, sources, received };
}

function learnedBy(sources: string[], options: EngramOptions): string {
  const model = `the configured model (${configure(options).model})`;
  return [...new Set(sources)].map((source) => (source === 'model' ? model : 'the built-in rules')).join(' and ');
}

export async function runDemo(flags: BrowserFlags & JsonFlag): Promise<void> {
  const options = optionsFrom(flags);
  const say: Say = flags.json ? () => {} : print;
  // The demo's memory is its own, and starts empty each time.
  const folder = mkdtempSync(join(tmpdir(), 'engram-demo-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const memory = { cacheBackend: 'sqlite', cachePath: join(folder, 'cache.db'), mode: 'auto', heal: true } as const;
  const app = await startApp(INVOICES);
  let engram: Engram | undefined;
  try {
    engram = await openBrowser(flags, { ...options, ...memory });
    const stage = { page: await engram.newPage(), app, say };
    say(`Paying an invoice in a small app at ${app.url}`);
    const learned = await runJob(stage, '1. Learn the job', 'Kestrel Print', 'A-101');
    say(`   Learned by ${learnedBy(learned.sources, options)}.`);
    const repeated = await runJob(stage, '2. Run it again, with new values', 'Birch & Sons', 'A-102');

    Object.assign(app, { design: 'cards', invoices: INVOICES.toReversed() });
    const redesigned = '3. The app is redesigned as cards, and sorted the other way';
    const healed = await runJob(stage, redesigned, 'Fjord Foods', 'A-103');

    app.invoices = app.invoices.filter(({ customer }) => customer !== 'Fjord Foods');
    const gone = '4. The wanted invoice is gone, and one with a similar name remains';
    const refused = await runJob(stage, gone, 'Fjord Foods', 'A-104', REFUSAL_TIMEOUT_MS);

    const { hits, heals, modelCalls, tokens } = engram.stats();
    say(`\n${hits} steps from memory, ${heals} healed, ${modelCalls} model calls, ${tokens} tokens.`);
    if (flags.json) printJson({ jobs: [learned, repeated, healed, refused], stats: engram.stats() });
    await stage.page.close();
  } finally {
    await Promise.resolve(engram?.close()).finally(app.close);
  }
}
