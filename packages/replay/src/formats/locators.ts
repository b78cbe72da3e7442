// The locator of a stored target, for either export.
import { placeholdersIn } from '@engram/base';
import type { Owner, Target } from '@engram/protocol';
import { type Caveat, type LocatorTree, locatorFor } from '@engram/protocol/locator';
import { steadyWords } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import type { TraceStep } from '../trace/trace.js';
import { UnsupportedStep } from './warnings.js';

const UNSUPPORTED: Record<Caveat, string> = {
  'picked-by-content': 'picks its element by what the page said, which takes a model',
  'list-position': 'picks its element by its place in a list that no selector names',
  'closed-shadow-root': 'acts inside a closed shadow root',
  'grid-cell': 'knows its element by a line or column of a grid, which no selector names',
  'unnamed-owner': 'belongs to something whose name could not be stored',
};

/** Drops what held only for the recorded values: an element that a variable names has another id on the next run. */
function forAnyValues(target: Target, fill: (template: string) => string): Target {
  const { name, owners, look, frames } = target;
  const { tag = '', type, sealed, informal, picture } = look ?? {};
  return {
    ...target,
    name: fill(name),
    owners: owners.map((owner) => ({ ...owner, keys: owner.keys.map((key) => ({ ...key, text: fill(key.text) })) })),
    look: look && placeholdersIn(name).length > 0 ? { tag, type, sealed, informal, picture } : look,
    otherValues: namingParams([{ target: { ...target, frames: undefined } }]).length > 0 || undefined,
    frames: frames?.map((frame) => forAnyValues(frame, fill)),
  };
}

/** Binds the section that a replay holds the step's record to. A heading with a count in it is another text next time. */
export function inItsSection(step: TraceStep): TraceStep {
  const { target, screen } = step;
  const isIt = ({ kind, keys: [key] }: Owner): boolean =>
    kind === 'section' &&
    key !== undefined &&
    !/\d/.test(key.text) &&
    String(steadyWords(key.text, [])) === String(screen?.section?.words);
  const owners = target?.owners.map((owner): Owner => (isIt(owner) ? { binds: 'apart', ...owner } : owner));
  return target && owners ? { ...step, target: { ...target, owners } } : step;
}

/** Without `fill`, the tree's texts stay templates. */
export function exportableLocator(target: Target, fill: (template: string) => string = String): LocatorTree {
  const tree = locatorFor(forAnyValues(target, fill));
  const [caveat] = tree.caveats ?? [];
  if (caveat) throw new UnsupportedStep(UNSUPPORTED[caveat]);
  return tree;
}
