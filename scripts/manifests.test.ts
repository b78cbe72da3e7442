import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manifestOf, ROOT, shippedPackages } from './workspace.mjs';

const root = manifestOf(ROOT);
const manifests = shippedPackages().map(({ manifest }) => manifest);
const thirdParty = (dependencies: Record<string, string> = {}): string[] =>
  Object.entries(dependencies)
    .filter(([name]) => !name.startsWith('@engram/'))
    .map(([name, range]) => `${name} ${range}`);

describe('the root, which is what a git URL installs,', () => {
  it('depends on exactly what the packages do, at the same versions', () => {
    const wanted = new Set(manifests.flatMap(({ dependencies }) => thirdParty(dependencies)));
    expect(thirdParty(root.dependencies).sort()).toEqual([...wanted].sort());
  });

  it('has the type packages that building them needs', () => {
    const types = manifests.flatMap(({ devDependencies }) => thirdParty(devDependencies));
    expect(thirdParty(root.devDependencies)).toEqual(
      expect.arrayContaining(types.filter((name) => name.startsWith('@types/'))),
    );
  });

  it("offers every app's command", () => {
    const commands = manifests.flatMap(({ bin = {} }) => Object.keys(bin));
    expect(root.bin).toEqual(Object.fromEntries(commands.map((name) => [name, `./dist/${name}.js`])));
  });

  it("has the packages' version, and no specifier that only pnpm understands", () => {
    expect(new Set(manifests.map(({ version }) => version))).toEqual(new Set([root.version]));
    expect(JSON.stringify(root)).not.toMatch(/"(workspace|catalog):/);
  });
});

it('every package has a README to go in its tarball', () => {
  const without = shippedPackages().filter(({ folder }) => !existsSync(join(folder, 'README.md')));
  expect(without.map(({ manifest }) => manifest.name)).toEqual([]);
});

it('the lockfile holds no URL, so it installs from any registry mirror', () => {
  expect(readFileSync(join(ROOT, 'pnpm-lock.yaml'), 'utf8').match(/\w+:\/\/\S+/g)).toBeNull();
});

it('has only changesets that name a package and a kind of release', () => {
  const folder = join(ROOT, '.changeset');
  const notes = readdirSync(folder).filter((name) => name.endsWith('.md') && name !== 'README.md');
  const isMalformed = (name) =>
    !/^---\n(?:['"]@engram\/\w+['"]: (?:patch|minor|major)\n)+---\n\s*\S/.test(
      readFileSync(join(folder, name), 'utf8'),
    );
  expect(notes.filter(isMalformed)).toEqual([]);
});
