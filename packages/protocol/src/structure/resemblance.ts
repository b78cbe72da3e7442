// Whether two elements are two of a kind, as the cards of one list are.

export interface RecordShape {
  tag: string;
  /** The marks that would make another element its like. */
  marks: readonly string[];
  /** Its marks say what it is, and not only what state it is in. */
  isNamed: boolean;
  /** The tag of its first child. */
  start: string | undefined;
  /** It has no children of its own, so a like start says little. */
  isLeaf: boolean;
  /** The marks of its descendants. A lazy reading leaves them out. */
  innerMarks?(): ReadonlySet<string>;
}

/** Surest first. `loose` is enough to propose a list, which is then checked, but not to tell where a record ends. */
export type Resemblance = 'class' | 'shape' | 'loose' | 'none';

export function resemblanceOf(a: RecordShape, b: RecordShape): Resemblance {
  if (a.tag !== b.tag) return 'none';
  if (a.marks.some((mark) => b.marks.includes(mark))) return a.start === b.start ? 'class' : 'shape';
  const [inA, inB] = [a.innerMarks?.(), b.innerMarks?.()];
  if (inA?.size && inB?.size)
    return [...inA].filter((mark) => inB.has(mark)).length * 2 >= Math.min(inA.size, inB.size) ? 'loose' : 'none';
  if (a.start !== b.start || (a.isNamed && b.isNamed)) return 'none';
  // A state such as "sold" may be a record's only class.
  if (a.isNamed || b.isNamed) return a.isLeaf ? 'none' : 'loose';
  return a.isLeaf ? 'loose' : 'shape';
}
