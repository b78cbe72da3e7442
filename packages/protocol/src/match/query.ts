// What is being looked for. A stored target is a query as it stands, and a phrase compiles to several.
import type { Phrase, Within } from '../messages/messages.js';
import type { Action } from '../target/actions.js';
import { kinOf } from '../target/families.js';
import { isRecordKind, type Owner, type OwnerKind, type Target } from '../target/target.js';
import { LANDMARK_ROLES } from '../words/instructions.js';

export interface Query extends Omit<Target, 'owners' | 'frames'> {
  owners: OwnerQuery[];
  /** How far the name may differ. A number is an index into `NAME_GRADES`. By default the name must be the same. */
  tolerance?: number | 'heal';
  /** Set when it comes from an instruction's words, and not from what was learned. */
  phrase?: Phrase;
}

export interface OwnerQuery extends Omit<Owner, 'kind'> {
  kind: OwnerKind | 'record' | 'any';
  /** Set when it comes from an instruction's words, which do not say where in the owner its key stands. */
  said?: {
    noun?: string;
    /** A further clause says which of the records nested in this one is meant. */
    nested?: boolean;
    /** The phrase gives the element's name, which may be that of its nested record too, as in a menu. */
    named?: boolean;
  };
}

export function wantsRecord({ kind }: OwnerQuery): boolean {
  return kind === 'record' || (kind !== 'any' && isRecordKind(kind));
}

export function isNamedOwner({ binds }: OwnerQuery): boolean {
  return binds === 'named';
}

/** The owner that a clause such as "in the Alice row" asks for, by its whole title. */
export function ownerQueryOf({ kind, noun, text }: Within, said: OwnerQuery['said'] = {}): OwnerQuery {
  const key = kind === 'landmark' ? LANDMARK_ROLES[noun ?? ''] : text;
  return {
    kind: kind === undefined || kind === 'frame' ? 'any' : kind,
    keys: key === undefined ? [] : [{ text: key, title: true, loose: true }],
    binds: 'named',
    said: { ...said, noun },
  };
}

const LEADING = ['button', 'link', 'tab', 'menuitem', 'treeitem'];
const PRESSED = [...LEADING, 'option', 'checkbox', 'radio'];
export const ENTERED = ['textbox', 'combobox', 'slider', 'file'];
const TOGGLED = [
  ['checkbox', 'radio'],
  ['button', 'option'],
];

/** The role families that each action's words may mean, the likeliest group first. Other actions suit any element. */
const ROLE_GROUPS: Partial<Record<Action, string[][]>> = {
  fill: [['textbox', 'slider'], ['combobox'], ['cell']],
  select: [['combobox', 'textbox'], ['button'], ['text']],
  check: TOGGLED,
  uncheck: TOGGLED,
  upload: [['file'], ['button', 'link'], ['text']],
  press: [ENTERED, PRESSED],
  scroll: [[...PRESSED, ...ENTERED], ['text']],
};

/** What a noun may mean beyond its role's kin. */
const NOUN_FAMILIES: Record<string, string[]> = {
  field: [...ENTERED, 'checkbox', 'cell'],
  combobox: ['combobox', 'textbox', 'button', 'text'],
  checkbox: ['checkbox', 'button'],
};

/** Whether neither the verb nor a noun says what kind of element is meant. */
export function suitsAnyRole({ action, role }: Phrase): boolean {
  return !ROLE_GROUPS[action] && !role;
}

export function roleGroupsOf({ role, action, isControl }: Phrase): string[][] {
  const groups = isControl ? [LEADING] : (ROLE_GROUPS[action] ?? [PRESSED, ENTERED, ['text']]);
  if (!role) return groups;
  const allowed = NOUN_FAMILIES[role] ?? kinOf(role);
  return [
    groups.flat().includes(role) ? [role] : [],
    ...groups.map((group) => group.filter((family) => allowed.includes(family) && family !== role)),
  ].filter((group) => group.length > 0);
}

/** The indexes of `NAME_GRADES`. */
const GRADES = [0, 1, 2, 3];
export const RANKS_PER_GROUP = 8;
/** A part of a label ranks behind every whole one, of whatever role. */
export const PART = { grade: GRADES.length, rank: RANKS_PER_GROUP * 6 } as const;

/** The queries for a phrase's element, closest first, each with the families to search and its rank. */
export function queriesOf(phrase: Phrase): { query: Query; families: string[]; rank: number }[] {
  const { name, role = '', handicap = 0 } = phrase;
  // With no name, only the very role that was asked for will do.
  const all = roleGroupsOf(phrase).slice(0, name === undefined ? 1 : undefined);
  // A cell is meant only with its row, even where a grid has just one.
  const hasRow = phrase.within.some(({ kind = 'record' }) => kind === 'record');
  const groups = all.filter((families) => hasRow || !families.includes('cell'));
  const wholes = groups.flatMap((families, group) => {
    // "Click Search" does not mean a field whose placeholder says so.
    const grades =
      name === undefined || families.includes('cell')
        ? 1
        : families === ENTERED && suitsAnyRole(phrase)
          ? 2
          : undefined;
    return GRADES.slice(0, grades).map((tolerance) => ({
      query: { role: families.includes('cell') ? 'cell' : role, name: name ?? '', owners: [], tolerance, phrase },
      families,
      rank: handicap + group * RANKS_PER_GROUP + tolerance,
    }));
  });
  // Only a step may go by a part. To look for an element, as `exists` does, is to ask for that very one.
  if (name === undefined || phrase.isWhole || phrase.action === 'hover' || phrase.ordinal !== undefined) return wholes;
  const families = groups.flat().filter((family) => family !== 'text' && family !== 'cell');
  const query = { role, name, owners: [], tolerance: PART.grade, phrase };
  return families.length > 0 ? [...wholes, { query, families, rank: handicap + PART.rank }] : wholes;
}
