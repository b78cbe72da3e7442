import { type CallOptions, EngramConfigError, EngramReplayError } from '@engram/base';
import { type Library, taskFromVcr, taskToVcr } from '@engram/replay';
import { badOption, oneOf, text } from './config/kinds.js';
import type { Instance } from './instance.js';

export interface ExportOptions extends CallOptions {
  /** The task's name. */
  task: string;
  /** An address on its site. Needed only if several sites have a task of that name. */
  site?: string;
  format: 'vcr';
}

/** What an instance remembers. */
export class EngramMemory {
  readonly #instance: Instance;

  /** @internal Use `engram.memory`. */
  constructor(instance: Instance) {
    this.#instance = instance;
  }

  /** A task as the text of a `.vcr` file. */
  export(options: ExportOptions): Promise<string> {
    return this.#instance.call('export', options, { task: text, site: text, format: oneOf('vcr') }, async (call) => {
      for (const name of ['task', 'format'] as const)
        if (options[name] === undefined) throw badOption(name, 'is missing', "Pass { task: 'log in', format: 'vcr' }.");
      const all = await this.#library.everywhere(call, options.task);
      const found = all.filter(
        ({ site }) => options.site === undefined || site === this.#instance.settings.siteOf(options.site),
      );
      const seen = all.length > 0 ? [`It is remembered for ${all.map(({ site }) => site).join(', ')}.`] : [];
      if (found[0] && found.length === 1) return taskToVcr(found[0]);
      const [code, problem] =
        found.length > 1
          ? (['ambiguous', 'is remembered for several sites'] as const)
          : (['not_remembered', 'is not remembered'] as const);
      throw new EngramReplayError(code, `the task ${JSON.stringify(options.task)} ${problem}`, {
        seen,
        remedy: 'Check its name and the scope, and pass site to say which one.',
      });
    });
  }

  /** Takes in an exported task, as a new revision of any that has its name. */
  import(file: string | Uint8Array, options: CallOptions = {}): Promise<{ task: string; site: string }> {
    return this.#instance.call('import', options, {}, async (call) => {
      if (this.#instance.settings.mode === 'frozen') throw unavailable('frozen');
      const { site, task } = taskFromVcr(file);
      await this.#library.revise(call, site, task.task, task.task, 'imported', () => task.traces);
      return { task: task.task, site };
    });
  }

  get #library(): Library {
    if (!this.#instance.library) throw unavailable('off');
    return this.#instance.library;
  }
}

function unavailable(mode: string): EngramConfigError {
  return new EngramConfigError('invalid_option', `that cannot be done in the mode ${mode}`, {
    remedy: "Use mode: 'auto'.",
  });
}
