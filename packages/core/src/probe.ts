import type { CallOptions } from '@engram/base';
import { configure } from './config/config.js';
import type { EngramOptions } from './config/options.js';
import { Instance } from './instance.js';

const SCHEMA = { type: 'object', properties: { ok: { type: 'boolean' } }, required: ['ok'] };

/** Asks the configured model one small question. Gives its name, or `undefined` if none is configured. */
export function probeModel(settings: EngramOptions, options: CallOptions): Promise<string | undefined> {
  const instance = new Instance(configure(settings));
  const { model } = instance.settings;
  return instance.call('probeModel', options, {}, async (call) => {
    const question = { system: 'This is a test of the connection.', prompt: 'Answer {"ok": true}.', schema: SCHEMA };
    await model?.ask({ ...question, check: (value) => ({ value }) }, call);
    return model?.name;
  });
}
