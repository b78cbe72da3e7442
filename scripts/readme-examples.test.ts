import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { manifestOf, ROOT, shippedPackages } from './workspace.mjs';

const READMES = ['README.md', ...readdirSync(join(ROOT, 'packages')).map((name) => `packages/${name}/README.md`)];

/** An example must work for a newcomer, who has no key and no settings. */
const NEWCOMER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^ENGRAM_(?!BROWSER$)|_API_KEY$/.test(name)),
);

/** An empty project, with the built packages and their dependencies linked in. */
function newProject(): string {
  const project = mkdtempSync(join(tmpdir(), 'engram-readme-'));
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  const links: [name: string, target: string][] = [
    ...shippedPackages().map(({ manifest, folder }) => [manifest.name, folder]),
    ...Object.keys(manifestOf(ROOT).dependencies).map((name) => [name, join(ROOT, 'node_modules', name)]),
  ];
  for (const [name, target] of links) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, 'junction');
  }
  return project;
}

it.each(READMES)('the first example in %s runs', async (readme) => {
  const example = /^```js\n(.*?)^```$/ms.exec(readFileSync(join(ROOT, readme), 'utf8'))?.[1];
  expect(example, 'a ```js block').toBeDefined();

  const cwd = newProject();
  writeFileSync(join(cwd, 'example.mjs'), example ?? '');
  // Rejects, with what the example printed, unless it exits with 0.
  await promisify(execFile)(process.execPath, ['example.mjs'], { cwd, env: NEWCOMER_ENV, timeout: 50_000 });
});
