import { packageBuild } from '../../scripts/package-build.mjs';

// This package loads before the browser is spawned, when each extra file costs about a millisecond. So it bundles the
// few pure functions that it takes from `@engram/protocol`, and from the libraries in its `devDependencies`.
export default packageBuild({ noExternal: [/^@engram\/protocol\//] });
