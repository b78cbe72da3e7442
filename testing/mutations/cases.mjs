// From a seed to a case: what is learned, what then changes, and what the right answer is.
import { DESTROYING, KEEPING } from './changes.mjs';
import { writeInstruction } from './instruction.mjs';
import { controlId, generatePage, shownIn, unusedKeys } from './page.mjs';
import { randomFrom } from './random.mjs';
import { render } from './render.mjs';

/** This many neighbouring seeds share one learned target. */
const VARIATIONS = 5;

function attempt({ page, record, control }, { keyVaries, valueVaries }, key, value) {
  const variables = { ...(keyVaries && { who: key }), ...(valueVaries && { value }) };
  return { ...render(page), variables, value, target: controlId(record, control) };
}

/** Points the scene at another record: one that is there, or a newcomer in the learned one's place. */
function askForAnother(scene, random) {
  const { page, record, control } = scene;
  const others = page.records.filter((other) => other !== record && shownIn(other, control));
  if (others.length > 0 && !record.dialog) scene.record = random.pick(others);
  else record.key = random.pick(unusedKeys(page));
}

function applyOne(changes, scene, random, applied) {
  const name = random.pick(Object.keys(changes).filter((each) => !applied.includes(each) && changes[each].when(scene)));
  changes[name].apply(scene, random);
  applied.push(name);
}

function vary(learned, instruction, seed) {
  const random = randomFrom('variation', seed);
  const scene = structuredClone(learned);
  const another = instruction.keyVaries && random.chance(0.6);
  if (another) askForAnother(scene, random);
  const { key } = scene.record;
  const value = instruction.valueVaries ? random.pick(scene.control.values) : instruction.value;
  const keeps = random.chance(0.6);
  const changes = [];
  for (let left = random.between(1, 3) - (keeps ? 0 : 1); left > 0; left--) applyOne(KEEPING, scene, random, changes);
  // Last, so that no other change can undo it.
  if (!keeps) applyOne(DESTROYING, scene, random, changes);
  scene.page.minute += random.between(1, 29);
  // The rest are drawn over the page before, as a single-page app does, which takes a third of the time.
  const reload = random.chance(0.2);
  return { seed, keeps, changes, another, reload, ...attempt(scene, instruction, key, value) };
}

/** The cases from seed `first` on, grouped by the target that they share. */
export function* lessons(first, count) {
  const end = first + count;
  for (let start = first - (first % VARIATIONS); start < end; start += VARIATIONS) {
    const random = randomFrom('page', start);
    const scene = generatePage(random);
    const { page, record, control } = scene;
    const instruction = writeInstruction(scene, random);
    const seeds = Array.from({ length: VARIATIONS }, (_, index) => start + index);
    yield {
      instruction,
      traits: {
        layout: page.layout,
        control: `${control.kind}: ${control.look}`,
        alone: page.records.length === 1,
        inShadow: page.inShadow,
      },
      original: attempt(scene, instruction, record.key, instruction.value),
      variations: seeds.filter((seed) => seed >= first && seed < end).map((seed) => vary(scene, instruction, seed)),
    };
  }
}
