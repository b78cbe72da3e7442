// What can only be measured in a new process: the time to a first action, and the memory that a page takes.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { browserPath, race } from '../speed/harness.mjs';
import { button, SEND } from '../speed/parts.mjs';

const TOOLS = ['Raw CDP', 'Engram', 'Playwright', 'Puppeteer', 'Stagehand'];
const ADDED_PAGES = 20;

export const FIRST_ACTION = {
  title: 'Cold start to the first action',
  html: `<form><button id="go" style="position: absolute; inset: 0 auto auto 0">Go</button><input type="hidden" name="went" value="yes"></form>${SEND}`,
  steps: [{ ...button('Go'), point: { x: 8, y: 8 } }],
  expected: 'went=yes',
};

/** Gives the function that lets the process end, and waits for its output. */
function start(tool, { urlOf, folder }, standIn, pages = 0) {
  const [url, [step]] = [urlOf(FIRST_ACTION), FIRST_ACTION.steps];
  const task = JSON.stringify({ tool, url, step, pages, browserPath, folder, modelUrl: standIn.url });
  const program = fileURLToPath(new URL('newcomer.mjs', import.meta.url));
  const ended = promisify(execFile)(process.execPath, ['--expose-gc', program, task]);
  return () => {
    ended.child.stdin.end();
    return ended;
  };
}

/** From starting Node until the server has the click. The process ends before the next starts, off the clock. */
export async function coldStart(site, standIn, rounds) {
  let finish;
  const script = (tool) => async () => {
    await finish?.();
    return () => {
      finish = start(tool, site, standIn);
    };
  };
  const medians = await race(site, FIRST_ACTION, Object.fromEntries(TOOLS.map((tool) => [tool, script(tool)])), rounds);
  await finish?.();
  return medians;
}

export async function memory(site, standIn) {
  console.log(`\nHeap and buffers of the driving process, for each of ${ADDED_PAGES} added pages`);
  for (const tool of TOOLS) {
    const finish = start(tool, site, standIn, ADDED_PAGES);
    const { stdout } = await finish();
    console.log(`  ${tool.padEnd(20)} ${String(Math.round(Number(stdout) / 1000)).padStart(7)} kB`);
  }
}
