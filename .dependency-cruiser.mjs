/** What each workspace may import, besides itself and `base`. One that is not listed may import only `base`. */
const LAYERS = {
  'apps/cli': ['packages/(?!injected)[^/]+', 'apps/mcp'],
  'apps/mcp': ['packages/(?!injected)[^/]+'],
  'apps/playwright': ['packages/core', 'packages/resolve', 'packages/dom', 'packages/injected', 'packages/protocol'],
  'packages/core': ['packages/[^/]+'],
  'packages/extract': ['packages/resolve', 'packages/dom', 'packages/protocol', 'packages/cache', 'packages/llm'],
  'packages/resolve': ['packages/dom', 'packages/protocol', 'packages/cache', 'packages/llm'],
  'packages/replay': ['packages/dom', 'packages/protocol', 'packages/cache'],
  'packages/cdp': ['packages/dom', 'packages/injected', 'packages/protocol'],
  'packages/dom': ['packages/injected', 'packages/protocol'],
  'packages/injected': ['packages/protocol'],
  'packages/base': ['packages/protocol'],
};

const WORKSPACE = '^((?:packages|apps)/[^/]+)/';
const SOURCE = `${WORKSPACE}src/`;
const TEST = '\\.test\\.ts$';
const NODE_ONLY = '^packages/protocol/src/(?:stored|zod)/';
const inside = (...folders) => folders.map((folder) => `^${folder}/`);

const rules = [
  ...Object.entries(LAYERS).map(([workspace, below]) => ({
    name: 'imports-point-down',
    from: { path: inside(`${workspace}/src`), pathNot: TEST },
    to: { path: WORKSPACE, pathNot: inside(workspace, 'packages/base', ...below) },
  })),
  {
    name: 'lowest-layers-stand-alone',
    from: { path: SOURCE, pathNot: [TEST, ...inside(...Object.keys(LAYERS))] },
    to: { path: WORKSPACE, pathNot: inside('$1', 'packages/base') },
  },
  {
    name: 'protocol-is-the-bottom-layer',
    from: { path: inside('packages/protocol/src'), pathNot: TEST },
    to: { path: WORKSPACE, pathNot: inside('packages/protocol') },
  },
  {
    name: 'only-the-cdp-driver-knows-dom',
    from: { path: inside('packages/cdp/src'), pathNot: [TEST, ...inside('packages/cdp/src/driver')] },
    to: { path: inside('packages/(?:dom|injected|protocol)') },
  },
  {
    name: 'other-packages-by-name-only',
    from: { path: SOURCE, pathNot: TEST },
    to: { path: WORKSPACE, pathNot: inside('$1'), dependencyTypesNot: ['aliased'] },
  },
  {
    name: 'page-code-runs-in-a-page',
    comment: 'It is bundled and sent to the browser, so it may use neither Node nor what loads Node.',
    from: { path: inside('packages/(?:injected|protocol)/src'), pathNot: [TEST, NODE_ONLY] },
    to: { pathNot: '^packages/(?:injected/src|protocol/src(?!/stored|/zod))/' },
  },
  {
    name: 'no-borrowed-driver',
    from: { path: inside('packages/[^/]+/src'), pathNot: TEST },
    to: { path: '(^|node_modules/)@?(playwright|puppeteer)' },
  },
  {
    name: 'source-does-not-import-tests',
    from: { path: SOURCE, pathNot: TEST },
    to: { path: [TEST, `${WORKSPACE}test/`, '^testing/'] },
  },
  { name: 'no-cycles', from: {}, to: { circular: true } },
  { name: 'everything-resolves', from: {}, to: { couldNotResolve: true } },
];

export default {
  forbidden: rules.map((rule) => ({ severity: 'error', ...rule })),
  options: {
    exclude: { path: `${WORKSPACE}(dist|node_modules)/` },
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
      mainFields: ['module', 'main', 'types'],
    },
  },
};
