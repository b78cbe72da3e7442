import type { JsonFlag, StoreFlags } from '../commands/declare.js';
import { badInput, EXIT } from '../failure.js';
import { textsFrom } from '../job/variables.js';
import { readMemory } from '../store.js';
import { note, printJson } from '../terminal.js';
import { type ExportFormat, exportTask } from './formats.js';

interface Flags extends JsonFlag, StoreFlags {
  format: ExportFormat;
  var?: string[];
  url?: string;
  site?: string;
}

export async function runExport(task: string, flags: Flags): Promise<void> {
  const { format, site, url } = flags;
  const variables = textsFrom({ var: flags.var });
  if ((format === 'json' || format === 'vcr') && (variables ?? url))
    throw badInput(`a ${format} file holds the task as it is stored, and takes no --var or --url`, 'Leave them out.');
  const exported = await readMemory(flags, (memory) => exportTask(memory, task, { format, site, url, variables }));
  if (flags.json) printJson({ task, format, ...exported });
  else process.stdout.write(exported.text);
  for (const { text } of exported.remarks) note(text, 'yellow');
  if (exported.complete) return;
  note('The export stops at the first step that it lacks, until that is written by hand.', 'red');
  process.exitCode = EXIT.failed;
}
