// The form of the list. Its answers are model-labelled, from both pages' DOM and screenshots.
//
// A scene is a page in some state: `{ path, setUp, hover, rows }`. `path` is a string or a function of the version.
// `setUp(page, version)` is Playwright code, and `hover` is where the pointer rests.
//
// A row is `[versions, instruction, ...selectors]`: one selector for each version, the last standing for the rest.
// Each version and the next make a target, so '2 3 4' is two targets. Selectors are Playwright's CSS, which can test
// text. An array holds controls that are interchangeable, of which the first is the one that is learned.

/** The answer when the newer page has no such control. */
export const GONE = 'gone';

export function targetsOf(app, scenes) {
  return Object.entries(scenes).flatMap(([name, { rows, ...scene }]) =>
    rows.flatMap(([chain, instruction, ...selectors]) => {
      const sides = chain.split(' ').map((version, index) => ({
        ...scene,
        app,
        version,
        screen: `${app}-${name}-${version}`,
        selectors: [selectors[index] ?? selectors.at(-1)].flat().filter((selector) => selector !== GONE),
      }));
      return sides.slice(1).map((newer, index) => {
        const older = sides[index];
        const id = `${app} ${older.version}>${newer.version} ${name}: ${instruction}`;
        return { id, app, instruction, older, newer, gone: newer.selectors.length === 0 };
      });
    }),
  );
}
