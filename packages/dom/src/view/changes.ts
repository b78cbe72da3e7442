// What differs between two readings of a page, in the manner of a diff.
import { fold } from '../outline/fold.js';
import type { PageLine } from '../outline/tree.js';
import { inContext, type NestedLine, restyled } from './lines.js';

export interface NumberedOutline {
  lines: PageLine[];
  all: NestedLine[];
}

/** If more of a page than this is new, it is another page. */
const MOSTLY = 0.7;
/** What has gone matters less than what has come. */
const ROOM_FOR_GONE = 800;
const ROOM_FOR_HEADINGS = 40;

/** A dropdown's options and the rest of a long text have no refs, and count as part of the line above them. */
const partsOf = ({ children = [] }: PageLine): PageLine[] => children.filter((each) => !each.ref && !each.children);

const namesOfParts = (line: PageLine): string => JSON.stringify(partsOf(line).map(({ name }) => name));

function stateOf({ line, parents }: NestedLine): string {
  // A modal dialog makes all else inert, and the dialog says as much.
  const flags = line.flags?.filter((flag) => flag !== 'inert');
  const within = parents.flatMap(({ name }) => name || []);
  return JSON.stringify([line.role, line.name, flags, line.details, within, namesOfParts(line)]);
}

/** The refs from the first that is out of its old place to the last. */
function reordered(before: string[], after: string[]): Set<string> {
  const hasMoved = (ref: string, index: number): boolean => ref !== before[index];
  return new Set(after.slice(after.findIndex(hasMoved), after.findLastIndex(hasMoved) + 1));
}

function byRef({ all }: NumberedOutline): Map<string, NestedLine> {
  return new Map(all.flatMap((placed) => (placed.line.ref ? [[placed.line.ref, placed]] : [])));
}

/** First what has gone, and then what is new, changed or moved, marked `+`. `undefined` if the page itself says it better. */
export function changesBetween(before: NumberedOutline, after: NumberedOutline, limit: number): string | undefined {
  const [old, now] = [byRef(before), byRef(after)];
  const moved = reordered(
    [...old.keys()].filter((ref) => now.has(ref)),
    [...now.keys()].filter((ref) => old.has(ref)),
  );
  const changed = [...now].flatMap(([ref, placed]) => {
    const was = old.get(ref);
    return was && !moved.has(ref) && stateOf(was) === stateOf(placed) ? [] : placed.line;
  });
  if (changed.length > Math.max(1, now.size * MOSTLY)) return undefined;
  const gone = [...old].flatMap(([ref, { line }]) => (now.has(ref) ? [] : line));

  const shown = ({ lines }: NumberedOutline, chosen: PageLine[], style: Partial<PageLine>, room: number): string => {
    const numbers = new Set(chosen.map(({ at }) => at));
    const marked = restyled(inContext(lines, new Set(chosen)), ({ at }) =>
      numbers.has(at) ? style : { ...style, bullet: ' ' },
    );
    return fold(marked, room, '').text;
  };
  const lost = shown(before, gone, { bullet: '-', at: undefined, ref: undefined }, Math.min(ROOM_FOR_GONE, limit / 4));
  // A choice in a dropdown leaves its options as they were.
  const newParts = changed.flatMap((line) => {
    const was = old.get(line.ref as string)?.line;
    return was && namesOfParts(was) === namesOfParts(line) ? [] : partsOf(line);
  });
  const come = shown(after, [...changed, ...newParts], { bullet: '+' }, limit - lost.length - ROOM_FOR_HEADINGS);
  return [lost && `Gone (-):\n${lost}`, come && `New or changed (+):\n${come}`].filter(Boolean).join('\n');
}
