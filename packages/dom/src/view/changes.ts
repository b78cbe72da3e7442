// What differs between two outlines of a page, in the manner of a diff.
import { fold } from '../outline/fold.js';
import type { Line, NestedLine } from '../outline/line.js';
import type { Rendering } from '../outline/render.js';
import { inContext, type NumberedOutline, restyled } from './numbered.js';

/** If more of a page than this is new, it is another page. */
const MOST_CHANGED = 0.7;
/** What has gone matters less than what has come. */
const ROOM_FOR_GONE = 800;
const ROOM_FOR_HEADINGS = 40;

/** A dropdown's options and the rest of a long text have no refs, and count as part of the line above them. */
const partsOf = ({ children = [] }: Line): Line[] => children.filter((each) => !each.ref && !each.children);

const namesOfParts = (line: Line): string => JSON.stringify(partsOf(line).map(({ name }) => name));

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
  return new Map(all.flatMap((nested) => (nested.line.ref ? [[nested.line.ref, nested]] : [])));
}

/** First what has gone, and then what is new, changed or moved, marked `+`. `undefined` if most of the page is new. */
export function changesBetween(before: NumberedOutline, after: NumberedOutline, limit: number): Rendering | undefined {
  const [old, now] = [byRef(before), byRef(after)];
  const moved = reordered(
    [...old.keys()].filter((ref) => now.has(ref)),
    [...now.keys()].filter((ref) => old.has(ref)),
  );
  const changed = [...now].flatMap(([ref, nested]) => {
    const was = old.get(ref);
    return was && !moved.has(ref) && stateOf(was) === stateOf(nested) ? [] : nested.line;
  });
  if (changed.length > Math.max(1, now.size * MOST_CHANGED)) return undefined;
  const gone = [...old].flatMap(([ref, { line }]) => (now.has(ref) ? [] : line));

  const excerpt = ({ lines }: NumberedOutline, chosen: Line[], style: Partial<Line>, room: number): Rendering => {
    const numbers = new Set(chosen.map(({ at }) => at));
    const marked = restyled(inContext(lines, new Set(chosen)), ({ at }) =>
      numbers.has(at) ? style : { ...style, bullet: ' ' },
    );
    return fold(marked, { maxChars: room });
  };
  const roomForGone = Math.min(ROOM_FOR_GONE, limit / 4);
  const lost = excerpt(before, gone, { bullet: '-', at: undefined, ref: undefined }, roomForGone).text;
  // A choice in a dropdown leaves its options as they were.
  const newParts = changed.flatMap((line) => {
    const was = old.get(line.ref as string)?.line;
    return was && namesOfParts(was) === namesOfParts(line) ? [] : partsOf(line);
  });
  const come = excerpt(after, [...changed, ...newParts], { bullet: '+' }, limit - lost.length - ROOM_FOR_HEADINGS);
  const sections = [lost && `Gone (-):\n${lost}`, come.text && `New or changed (+):\n${come.text}`];
  return { text: sections.filter(Boolean).join('\n'), shown: come.shown };
}
