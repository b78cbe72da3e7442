import { taskFromVcr } from '@engram/replay';
import { taskToPlaywright, taskToRecorder, warningInWords } from '@engram/replay/formats';
import type { JsonFlag, StoreFlags } from '../commands/declare.js';
import { badInput, EXIT } from '../failure.js';
import { revealed, taskVariablesFrom } from '../job/variables.js';
import { readMemory } from '../store.js';
import { note, printJson } from '../terminal.js';

const WRITERS = { playwright: taskToPlaywright, recorder: taskToRecorder };

interface ExportFlags extends JsonFlag, StoreFlags {
  format: 'json' | 'vcr' | keyof typeof WRITERS;
  var?: string[];
  url?: string;
  site?: string;
}

export async function runExport(task: string, flags: ExportFlags): Promise<void> {
  const { format, site, url } = flags;
  const given = taskVariablesFrom({ var: flags.var });
  const variables = { ...revealed(given.variables), ...given.lists };
  const isStored = format === 'json' || format === 'vcr';
  if (isStored && (flags.var ?? url))
    throw badInput(`a ${format} file holds the task as it is stored, and takes no --var or --url`, 'Leave them out.');
  const stored = await readMemory(flags, (memory) => memory.export({ task, site, format: isStored ? format : 'vcr' }));
  const written = isStored ? undefined : WRITERS[format](taskFromVcr(stored).task, { url, variables });
  const { text = stored, complete = true } = written ?? {};
  const remarks = written?.remarks.map((each) => ({ ...each, text: warningInWords(each) })) ?? [];
  if (flags.json) printJson({ task, format, text, remarks, complete });
  else process.stdout.write(text);
  for (const remark of remarks) note(remark.text, 'yellow');
  if (complete) return;
  note('The export stops at the first step that it lacks, until that is written by hand.', 'red');
  process.exitCode = EXIT.failed;
}
