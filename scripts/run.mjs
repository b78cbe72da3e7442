// The root's npm scripts. Each works on a fresh clone with only Node, so nothing here imports a dependency up front.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { join, resolve } from 'node:path';
import { pack } from './pack.mjs';
import { ensureBrowser } from './setup/browser.mjs';
import { ensureDependencies } from './setup/dependencies.mjs';
import { ensurePnpm } from './setup/pnpm.mjs';
import { ensureRedis } from './setup/redis.mjs';
import { ensureSelenium } from './setup/selenium.mjs';
import { node, SetupError, step } from './setup/steps.mjs';
import { ROOT } from './workspace.mjs';

const COMMANDS = {
  // The build itself needs no browser, so the lack of one is only advice.
  build: () => browser().catch((error) => console.error(`\n${error.message}`)),
  // Tests that are asked for by name run whether or not they are slow.
  test: (args) => test(args.some((arg) => !arg.startsWith('-')) ? args : ['--project=!slow*', ...args]),
  slow: (args) => test(['--project=slow*', ...args]),
  faults,
  install: () => withBrowser('scripts/check-install.mjs'),
  demo: (args) => withBrowser('apps/cli/dist/bin.js', 'demo', ...args),
  bench,
  pack: ([folder]) => pack(folder ? resolve(process.env.INIT_CWD ?? '', folder) : join(ROOT, 'tarballs')),
};

function build() {
  const env = { ...process.env, TURBO_TELEMETRY_DISABLED: '1' };
  return node('node_modules/turbo/bin/turbo', ['run', 'build', '--output-logs=errors-only'], { env });
}

async function browser() {
  const { findBrowser } = await import('../packages/cdp/dist/index.js');
  await ensureBrowser(findBrowser);
}

async function test(args) {
  // The browser comes first: Chromedriver's package brings a full Chromium, and then the shell would never be installed.
  await browser();
  await ensureSelenium();
  await ensureRedis();
  await handOver('node_modules/vitest/vitest.mjs', 'run', ...args);
}

async function faults(args) {
  await ensureRedis();
  await handOver(
    'node_modules/vitest/vitest.mjs',
    'run',
    '--config',
    'packages/cache/faults/vitest.config.ts',
    ...args,
  );
}

async function bench(args) {
  if (args[0] === 'stores') await ensureRedis();
  else await browser();
  await handOver('benchmarks/run.mjs', ...args);
}

async function withBrowser(...args) {
  await browser();
  await handOver(...args);
}

/** Hands the terminal to a Node script, and takes its exit code. */
async function handOver(...args) {
  const child = spawn(process.execPath, args, { cwd: ROOT, stdio: 'inherit' });
  // Ctrl-C reaches the child from the terminal, so it is only waited out.
  process.on('SIGINT', () => {}).on('SIGTERM', () => child.kill());
  const [code, signal] = await once(child, 'exit');
  process.exitCode = code ?? 128 + constants.signals[signal];
}

async function main(name, ...args) {
  if (!Object.hasOwn(COMMANDS, name)) throw new SetupError(`Name a command: ${Object.keys(COMMANDS).join(', ')}.`);
  if (Number.parseInt(process.versions.node, 10) < 20) {
    throw new SetupError(`Engram needs Node 20 or later, and this is ${process.version}.`);
  }
  await ensurePnpm();
  await ensureDependencies();
  await step('Building', build);
  await COMMANDS[name](args);
}

main(...process.argv.slice(2)).catch((error) => {
  console.error(error instanceof SetupError ? `\n${error.message}` : error);
  process.exitCode = 1;
});
