import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { installed } from './install.mjs';
import { serve } from './serve.mjs';

const CONFIG = {
  storage: './storage',
  auth: { htpasswd: { file: './htpasswd' } },
  uplinks: {},
  packages: { '**': { access: '$all', publish: '$all' } },
  web: { gravatar: false, rateLimit: { max: 1e6 } },
};
const RELEASES = [
  ['acme-colors', '1.0.0', 'Colours for the terminal'],
  ['acme-logger', '1.0.0', 'A small logger'],
  ['acme-logger', '1.1.0', 'A small logger', { 'acme-colors': '^1.0.0' }],
  ['acme-router', '2.3.0', 'Routes requests', { 'acme-colors': '^1.0.0', 'acme-logger': '^1.1.0' }],
];
const START_MS = 60_000;

async function publish(url, [name, version, description, dependencies]) {
  // An empty archive is enough: the pages show only the manifest.
  const archive = gzipSync(Buffer.alloc(1024));
  const filename = `${name}-${version}.tgz`;
  const manifest = {
    ...{ name, version, description, dependencies, license: 'MIT', keywords: ['acme'] },
    author: { name: 'Ada Acme', email: 'ada@example.com' },
    homepage: `https://example.com/${name}`,
    bugs: { url: `https://example.com/${name}/bugs` },
    repository: { type: 'git', url: `https://example.com/${name}.git` },
    readme: `# ${name}\n\n${description}. See the [guide](https://example.com/guide).`,
    dist: { shasum: createHash('sha1').update(archive).digest('hex'), tarball: `${url}/${name}/-/${filename}` },
  };
  const response = await fetch(`${url}/${name}`, {
    method: 'PUT',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({
      name,
      readme: manifest.readme,
      'dist-tags': { latest: version },
      versions: { [version]: manifest },
      _attachments: { [filename]: { data: archive.toString('base64'), length: archive.length } },
    }),
  });
  if (!response.ok) throw new Error(`Verdaccio refused ${filename}: ${await response.text()}`);
}

async function start(version) {
  const folder = await mkdtemp(join(tmpdir(), 'engram-verdaccio-'));
  const config = join(folder, 'config.yaml');
  await writeFile(config, JSON.stringify(CONFIG));
  // Verdaccio takes no port 0, so a free one is borrowed.
  const { url, close: release } = await serve(() => {});
  await release();
  const program = installed(`verdaccio-${version}/bin/verdaccio`);
  const child = spawn(process.execPath, [program, '--config', config, '--listen', new URL(url).host], {
    stdio: 'ignore',
  });
  const exited = once(child, 'exit');
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const close = async () => {
    process.off('exit', kill);
    kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  };
  try {
    const deadline = Date.now() + START_MS;
    while (!(await fetch(`${url}/-/ping`).catch(() => {}))?.ok) {
      if (child.exitCode !== null || Date.now() > deadline) throw new Error(`Verdaccio ${version} did not start`);
      await sleep(100);
    }
    for (const release of RELEASES) await publish(url, release);
  } catch (error) {
    await close();
    throw error;
  }
  return { url, close };
}

export const verdaccio = { versions: ['4', '5', '6'], start };
