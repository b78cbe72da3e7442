import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pnpm } from './setup/pnpm.mjs';
import { step } from './setup/steps.mjs';
import { shippedPackages } from './workspace.mjs';

/** Packs every package into `destination`. pnpm adds the root's LICENSE, and turns `workspace:` into versions. */
export async function pack(destination) {
  const packages = shippedPackages();
  const stems = packages.map(({ manifest }) => manifest.name.slice(1).replace('/', '-'));
  const isOurs = (file) => stems.includes(/^(.+?)-\d+\.\d+\.\d+.*\.tgz$/.exec(file)?.[1]);

  // An older version left in the folder would be installed along with the new one.
  mkdirSync(destination, { recursive: true });
  for (const file of readdirSync(destination).filter(isOurs)) rmSync(join(destination, file));

  await step(`Packing ${packages.length} packages`, async () => {
    for (const { folder } of packages) await pnpm(['pack', '--pack-destination', destination], { cwd: folder });
  });
  const tarballs =
    process.platform === 'win32' ? `(Get-Item "${join(destination, '*.tgz')}")` : `"${destination}"/*.tgz`;
  console.log(`In your project, install them all in one command:\n\n  npm install ${tarballs}\n`);
}
