// The program that `engram replay` falls back on: agent-program.ts APP VERSION TASK VALUES
// It takes its values as JSON, because `ENGRAM_VARS` has lost their types.
import { loadApp } from '../catalog.js';
import { runAsAgent } from './agent.js';

const [id = '', version = '', name = '', values = ''] = process.argv.slice(2);
const task = (await loadApp(id)).tasks.find((task) => task.name === name);
if (!task) throw new Error(`${id} has no task "${name}".`);
await runAsAgent(process.env.ENGRAM_CDP_URL ?? '', task, JSON.parse(values), version);
