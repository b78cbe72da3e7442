// Checks the list without Engram: every selector must match exactly one visible element.
// Usage: node benchmarks/drift/check.mjs [--only app] [--shots folder]
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { byScene, Stage } from './stage.mjs';
import { TARGETS } from './targets/index.mjs';

const { only, shots } = parseArgs({ options: { only: { type: 'string' }, shots: { type: 'string' } } }).values;
const targets = TARGETS.filter(({ app }) => !only || app === only);
const sides = targets.flatMap(({ older, newer }) => [older, newer]).sort(byScene);
const problems = new Set();

const stage = await Stage.open();
try {
  for (const [index, side] of sides.entries()) {
    try {
      await stage.show(side);
      for (const element of await stage.elements(side))
        await element.evaluate(({ style }) => style.setProperty('outline', '4px solid magenta', 'important'));
    } catch (error) {
      problems.add(error.message);
    }
    if (shots && side.screen !== sides[index + 1]?.screen)
      await stage.page.screenshot({ path: join(shots, `${side.screen}.png`), fullPage: true });
  }
} finally {
  await stage.close();
}
for (const problem of problems) console.error(problem);
console.log(`${targets.length} targets, ${targets.filter(({ gone }) => gone).length} gone, ${problems.size} problems`);
process.exitCode = problems.size > 0 ? 1 : 0;
