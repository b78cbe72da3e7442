// npm run bench -- [speed | lists | peers | agent | tasks | extract | extract-apps | stores | playwright | mutations | recorder | programs | drift | field | sabotage | widgets | batches | mcp] [that benchmark's flags]
const BENCHMARKS = {
  speed: './speed/run.mjs',
  lists: './speed/lists.mjs',
  peers: './peers/run.mjs',
  agent: './peers/agent.mjs',
  tasks: './tasks/run.mjs',
  extract: './extract/speed.mjs',
  'extract-apps': './extract/apps.mjs',
  stores: './stores/run.mjs',
  playwright: './playwright/run.mjs',
  mutations: './mutations.mjs',
  recorder: './properties/recorder.ts',
  programs: './properties/programs.ts',
  drift: './drift/run.mjs',
  field: './field/run.ts',
  sabotage: './field/sabotage/run.ts',
  widgets: './widgets/run.ts',
  batches: './batches/run.ts',
  mcp: './mcp/run.mjs',
};

const name = process.argv[2]?.startsWith('-') === false ? process.argv.splice(2, 1)[0] : 'speed';
if (Object.hasOwn(BENCHMARKS, name)) {
  if (BENCHMARKS[name].endsWith('.ts')) await import('./typescript.mjs');
  await import(BENCHMARKS[name]);
} else {
  console.error(`There is no benchmark "${name}". Choose one of ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exitCode = 2;
}
