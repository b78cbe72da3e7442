// Compares each package's built exports with its report in `api/`. With `--write`, it writes the reports again.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ROOT, shippedPackages } from './workspace.mjs';

const writes = process.argv.includes('--write');
/** Users meet every type that these refer to. In a lower layer, a type that is not exported is not promised. */
const REPORTED_WHOLE = ['@engram/core', '@engram/playwright'];
/** It promises nothing, and changes with every word list and match rule. */
const UNREPORTED = '@engram/protocol';

const entries = shippedPackages().flatMap(({ folder, manifest }) =>
  Object.entries(manifest.exports ?? {})
    .filter(([, { types }]) => types && manifest.name !== UNREPORTED)
    .map(([subpath, { types }]) => ({
      folder,
      types: join(folder, types),
      name: manifest.name.replace('@engram/', '') + subpath.slice(1).replace('/', '-'),
      isWhole: REPORTED_WHOLE.includes(manifest.name),
    })),
);
const files = entries.map(({ types }) => types);
const SILENT = { default: { logLevel: 'none' } };

const configOf = ({ folder, types, name, isWhole }) =>
  ExtractorConfig.prepare({
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { extends: join(ROOT, 'tsconfig.base.json'), files } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(ROOT, 'api'),
        reportTempFolder: join(tmpdir(), 'engram-api'),
        includeForgottenExports: isWhole,
      },
      messages: { extractorMessageReporting: SILENT, tsdocMessageReporting: SILENT },
    },
  });

function quieten(message) {
  message.handled = message.messageId === 'console-preamble';
}

const configs = entries.map(configOf);
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: files });
const options = { compilerState, localBuild: writes, printApiReportDiff: true, messageCallback: quieten };
const failed = configs.filter((config) => !Extractor.invoke(config, options).succeeded);
if (failed.length > 0) {
  console.error('\nThe public API has changed. If that is meant, run `node scripts/api-report.mjs --write`.');
  process.exitCode = 1;
}
