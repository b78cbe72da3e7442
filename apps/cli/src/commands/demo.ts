import { browserOptions, declare, jsonOption, libraryOption, withOptions } from './declare.js';

export const demo = withOptions(
  declare('demo', {
    summary: 'watch it learn, repeat, heal and refuse, on a small local app',
    details: 'It needs no key and no network, and keeps nothing.',
    examples: ['engram demo', 'engram demo --headed'],
  }),
  jsonOption(),
  browserOptions(),
  libraryOption(),
).action(async (flags) => (await import('../demo/demo.js')).runDemo(flags));
