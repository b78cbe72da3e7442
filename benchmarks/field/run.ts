// npm run bench -- field [flags]           installs and builds the workspace first
// node benchmarks/run.mjs field [flags]    runs at once, on the last build
//
// --check [--app a,b] [--task text] [--kind a,b] [--only tasks,commands,extractions] [--version v] [--reinstall]
import { parseArgs } from 'node:util';
import type { TaskKind } from './app.js';
import { appIds, loadApp } from './catalog.js';
import { checkApp } from './check.js';
import { messageOf } from './evidence.js';
import { uninstall } from './install.js';
import { type Part, select } from './selection.js';

const { values: flags } = parseArgs({
  options: {
    check: { type: 'boolean' },
    app: { type: 'string' },
    task: { type: 'string' },
    kind: { type: 'string' },
    only: { type: 'string' },
    version: { type: 'string' },
    reinstall: { type: 'boolean' },
  },
});

const selection = {
  text: flags.task,
  kinds: flags.kind?.split(',') as TaskKind[] | undefined,
  parts: flags.only?.split(',') as Part[] | undefined,
};

for (const id of flags.app?.split(',') ?? appIds()) {
  try {
    const app = select(await loadApp(id), selection);
    for (const version of flags.version ? [flags.version] : app.versions) {
      if (flags.reinstall) await uninstall(app, version);
      if (!(await checkApp(app, version))) process.exitCode = 1;
    }
  } catch (error) {
    console.error(`${id} failed: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
