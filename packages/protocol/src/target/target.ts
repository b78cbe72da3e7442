import type { Action } from './actions.js';

/** What an element is, in words that outlive the page. In a stored step, names and keys are templates. */
export interface Target {
  /** An ARIA role, `file`, `iframe`, or `text` for anything without a role that can be acted on. A grid's `cell` is named by its column. */
  role: string;
  name: string;
  /** The name is one of the element's other labels, such as its placeholder or its first line. */
  alias?: true;
  /** The name came from a parameter that was spelt a little differently from the page. */
  loose?: true;
  /** What the element belongs to, innermost first, and then its columns. */
  owners: Owner[];
  /** The `iframe` elements that lead to it, outermost first. */
  frames?: Target[];
  /** For a frame: it binds as an owner does. */
  binds?: Owner['binds'];
  /** Set when it was picked by position. */
  place?: Position;
  /** Set when it was picked by content: a digest of its frame as the model was shown it, and of the date. */
  judged?: string;
  /** The same for the page's other frames, if it had any. */
  judgedFrames?: string;
  /** Set when a model picked it by label or position, and could have picked others of its kind. */
  choice?: ModelChoice;
  /** Set when it was picked as the button that submits the form in hand, which it must still be. */
  submits?: true;
  /** In place of owners that do not bind: it is a `day` of a calendar's own month, in a `popup` list, or among `any` texts. */
  among?: 'day' | 'popup' | 'any';
  /** What told it from elements with the same name and owners. */
  twin?: Twin;
  /** Set when only an index told it from like elements, as in a form's repeated rows. */
  series?: SeriesEvidence;
  look?: Look;
  /** Never stored: it runs with other values than it was learned with, so only binding owners say where it is. */
  otherValues?: true;
  /** Never stored: a parameter gave the number in its name's brackets. */
  numbered?: true;
}

/** What a model had before it. Its pick holds for as long as the page offers nothing that it has not ruled on. */
export interface ModelChoice {
  action: Action;
  /** Digests of the instruction's words that the element or its owners showed. */
  cue: string[];
  /** Digests of the element's state, and of the others that could have taken the step. */
  seen: string[];
}

/** The target of an element that has been decided on, for finding it again after the page has answered a step. */
export function withoutJudgement(target: Target): Target {
  return { ...target, judged: undefined, judgedFrames: undefined, choice: undefined };
}

/** A place or a comparison means nothing in a list that is still changing. */
export function dependsOnList({ place, judged }: Target): boolean {
  return place !== undefined || judged !== undefined;
}

/** Its name and its owners' keys, and then those of its frames. */
export function textsOf({ name, owners, frames = [] }: Target): string[] {
  return [name, ...owners.flatMap(({ keys }) => keys.map(({ text }) => text)), ...frames.flatMap(textsOf)];
}

export const OWNER_KINDS = ['row', 'item', 'card', 'block', 'line', 'column', 'section', 'dialog', 'landmark'] as const;
export type OwnerKind = (typeof OWNER_KINDS)[number];

/** Owners that hold one thing's data, as opposed to parts of the page. */
export function isRecordKind(kind: OwnerKind): boolean {
  return kind !== 'column' && kind !== 'section' && kind !== 'dialog' && kind !== 'landmark';
}

export interface Owner {
  kind: OwnerKind;
  /** All must hold. None means any owner of this kind: its text could not be stored. */
  keys: OwnerKey[];
  /** The instruction named this owner, or it told look-alikes apart. Another owner is then a refusal. */
  binds?: 'named' | 'apart';
  /** Records lay between this owner and the element. */
  outer?: true;
  /** A look-alike lay in an owner within this one, so the element must belong to this one directly. */
  direct?: true;
  /** A dialog that had no heading or label, so that its key is only its first words. */
  untitled?: true;
  /** How many layers of text out from the element it lay. Bounds the search when no markup shows the owner. */
  level?: number;
  /** Nobody said which of its texts it is known by, so its key may be only a value that records share or swap. */
  guessed?: true;
  /** The headers or labels that the record had. */
  columns?: string[];
  /** Digests of other values that only this record held: evidence when the key's column is gone. */
  others?: string[];
}

export interface OwnerKey {
  text: string;
  /** The header or label over the text. */
  column?: string;
  /** The text is what the owner is called: its heading or first words. */
  title?: true;
  /** The tag and classes of the text's element, where there is no column. */
  mark?: string;
  /** The words of `text` that a parameter gave. With other values, only these are looked for. */
  part?: string;
  /** Which of the text's `changingParts` say which owner this is: they were asked for, or told it from another. */
  fixed?: number[];
  /** Never stored: with other values, the learned key with the new value in the place of the old. */
  whole?: string;
  /** Never stored: a parameter gave the number in its brackets. */
  numbered?: true;
  /** Compare without case and punctuation. */
  loose?: true;
}

export interface Position {
  /** From 0. Below 0 it counts from the end. */
  index: number;
  /** Set when it is not known from which end the instruction counted: the list must still be this long. */
  count?: number;
  /** Counts the records of a list. Without it, the elements of this name are counted. */
  list?: {
    /** What set the list apart from the page's other lists. */
    traits: string[];
    /** The words of the heading over it, as digests. */
    heading: string[];
    /** Set when the element's name differs from record to record: its place among the record's elements of its role. */
    seat?: { index: number; mark: string };
    /** The instruction may have meant to count elements, not records, so both counts must agree. */
    both?: true;
  };
}

/** What a twin's `attribute` may be. Most are readings of the element, and no attribute of its markup. */
export type TwinTrait = 'href' | 'src' | 'field' | 'form' | 'testId' | 'id' | 'shown' | 'document';

/** A test id is the first of these that an element has. */
export const TEST_ID_ATTRIBUTES: readonly string[] = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

export type Twin = { attribute: string; value: string } | { index: number; count: number };

/** What an element of a series must show again, since its index may be another record's tomorrow. */
export interface SeriesEvidence {
  /** A gesture brought it. Counts back from the latest of its look-alikes that came so. */
  added?: number;
  /** Its row was blank. Counts the blank rows from the first. */
  spare?: number;
  /** It is a field that held nothing. */
  empty?: true;
  last?: true;
}

/** Whether how it came, or its blank row, says which of its look-alikes it is. */
export function followsRow({ series }: Pick<Target, 'series'>): boolean {
  return series?.added !== undefined || series?.spare !== undefined;
}

/** Appearance. It is evidence for a heal, and never overrules identity. */
export interface Look {
  tag: string;
  type?: string;
  testId?: string;
  id?: string;
  /** A field's `name`, with its `value` for a checkbox or radio. */
  field?: string;
  href?: string;
  /** Its other labels. */
  aliases?: string[];
  /** Its name without a counter, when it had one. */
  stem?: string;
  /** Digests of the words that stood beside it. */
  beside?: string[];
  /** Digests of the names of its neighbours, none of which may stand in for it. */
  peers?: string[];
  /** The weaker forms that would have matched some other element too, and so prove nothing. */
  shared?: string[];
  /** Whether it lay in the site's header, menus or footer, or in the content. Absent if the page marked up neither. */
  zone?: 'around' | 'content';
  /** What the instruction called its icon. */
  called?: string;
  /** It showed a picture and no words: a `named` one, or a `drawn` one that only its shape tells. */
  picture?: 'named' | 'drawn';
  /** Its name is not its accessible name, so other tools do not know it by that. */
  informal?: true;
  /** It lay in a closed shadow root. */
  sealed?: true;
}

/** The screen on which something was learned. */
export interface Screen {
  /** The path, with ids as `:id`. */
  route: string;
  /** Digests of the query's word-like values, by parameter. */
  query: Record<string, string>;
  /** Digests of the words in the page's main heading. */
  headline: string[];
  /** A fuzzy hash of the page's controls: similar pages share most of its characters. */
  shape: string;
  /** Digests of the instruction's names and numbers that the page showed. They must still be shown. */
  needs?: string[];
  /** The instruction calls the element by its name, and so means it on any screen. */
  named?: true;
}

/** Something remembered no longer fitted the page, and was found another way. */
export interface Heal {
  /** What had changed. */
  reason: string;
  before?: Target;
  after?: Target;
}

/** An action, its target, its arguments as templates, and the effects that it had. */
export interface Step {
  action: Action;
  /** Absent for a key press on the focused element, for scrolling the page, and for a click on empty space. */
  target?: Target;
  /** Where a drag ends. */
  to?: Target;
  /** The text to type, the options to choose, the key to press, the way to scroll, the files to upload, or the keys that a click holds. */
  values?: string[];
  /** The click is to open something, so it is left out if that is open. */
  opens?: true;
  /** The text is added to what the field holds. */
  appends?: true;
  /** For `select`: if no option has the text, a field that keeps what is typed in it will do. */
  allowsText?: true;
  /** The field is a date picker's, which takes its text only as Tab leaves it. */
  leaves?: true;
  /** The field needs an event for each key. */
  byKey?: true;
  /** A digest of the native dialog's question that a model has ruled is to be accepted. */
  accepts?: string;
  /** It raises a dialog that, as a model has ruled, the instruction does not ask to have answered. */
  raisesDialog?: true;
  /** The site of the frame in which a value was typed. A secret is typed nowhere else. */
  site?: string;
  /**
   * What came of it some time after the gesture. A `sequel` is a request or a new address that follows an answer.
   * In a `redraw`, controls or their values were replaced while a timer or an animation ran.
   */
  effects?: ('download' | 'popup' | 'sequel' | 'redraw')[];
  /** Digests of the endpoints whose answers it had before it ended, and so must have again. */
  reads?: string[];
}
