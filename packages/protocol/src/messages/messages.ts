// What Node and the page-side runtime say to each other.

import type { ScreenCheck, ScreenDifference } from '../screens/step-screen.js';
import type { Action } from '../target/actions.js';
import type { HealReason } from '../target/heal-reason.js';
import type { Spot } from '../target/spot.js';
import type { OwnerKind, Screen, Target } from '../target/target.js';
import type { DecimalMark } from '../text/amounts.js';
import type { PageWork } from '../timings.js';
import type { PageStatus } from './status.js';

/** Stands for one element of one document. It is never given to another. */
export type Handle = number;

/** CSS pixels from the corner of a frame's viewport. */
export interface Point {
  x: number;
  y: number;
}

/** What is about to be done to an element. */
export interface ActionIntent {
  action: Action;
  /** Requests that the last step started are still open. */
  overdue?: boolean;
  /** `watch`: wait a frame to see whether it moves. `ignore`: it never stops, so leave the rest to the guard. */
  motion?: 'watch' | 'ignore';
  /** Where the pointer is to go, and whether it has been put on the element to bring that out. */
  spot?: Spot;
  isHovered?: boolean;
  /** Any point inside the element will do, on whatever control. */
  anywhere?: boolean;
  /** The press already reached the element, and only the release is owed. */
  resume?: boolean;
  /** No click followed the press when the step was recorded. */
  lonePress?: LonePress;
  /** Note the page as the gesture leaves it, to see whether it is drawn anew afterwards. */
  redraws?: boolean;
  /** The element is on a screen that the last click is to bring. */
  onNewScreen?: boolean;
}

export type Obstacle =
  | 'disabled'
  | 'covered'
  | 'moving'
  | 'hidden'
  | 'busy'
  | 'unfocusable'
  | 'wrong_kind'
  | 'altered'
  | 'spotless'
  | 'gone';

export interface Blocked {
  how: 'blocked';
  why: Obstacle;
  /** The obstacle in words. */
  detail?: string;
}

/** The element is ready, and the guard is armed. `how` is what the control needs. */
export interface Actionable {
  how:
    | 'pointer'
    | 'type'
    | 'keys'
    | 'assign'
    | 'choose'
    | 'dropdown'
    | 'slide'
    | 'cell'
    | 'segments'
    | 'files'
    | 'done';
  point?: Point;
  /** The page was scrolled to reach it. */
  scrolled?: boolean;
  /** Fields that were filled and that the page has since cleared. */
  cleared?: Handle[];
  /** Fields that were typed in, and that the page has since given other content. */
  replaced?: Handle[];
  /** Whether the page still has start-up timers to run. Absent for what needs no script, such as a link. */
  starting?: boolean;
  /** It is a box that is partly checked. */
  mixed?: boolean;
  field?: FieldFacts;
  /** What the page shows, if the gesture may post a form, whose answer is compared with it. */
  status?: PageStatus;
}

export interface FieldFacts {
  secret: boolean;
  /** The last fill put a secret in it. */
  holdsTypedSecret: boolean;
  empty: boolean;
  /** Whether Enter makes a new line in it. */
  multiline: boolean;
  /** It is made of elements, and is no `input` or `textarea`. */
  rich: boolean;
  /** It draws its own text, and its elements may hold only some of that. */
  drawn: boolean;
  /** It is a dropdown's empty filter, and the dropdown shows a choice. */
  showsChoice?: boolean;
  maxLength: number | undefined;
  /** It is the first of this many one-character boxes. */
  boxes: number | undefined;
  /** Nothing would hear a key that is pressed in it. */
  ignoresKeys: boolean;
}

/** How a gesture ends: when this many buttons and keys have come up, or with the insertion of its text. */
export type GestureEnd = number | 'insertion';

/** What must stay of a typed text until it is sent: its `content`, or only its value if it is a `number`. */
export type TypedCheck = 'content' | 'number';

export type Actionability = Actionable | Blocked;

export interface Found {
  found: true;
  handle: Handle;
  /** The element in words: `the "Delete" button in the row for "Alice"`. */
  label: string;
  /** Why a weaker form was accepted. */
  healed?: HealReason[];
  actionability?: Actionability;
}

/** An element that an imported flow's selectors mean. */
export interface SelectorMatch extends Found {
  /** Its role's family, or `select` or `color` for those native controls. */
  control: string;
  /** The label of the option that was asked for by its value. */
  option?: string;
  /** Where a click with an offset goes. */
  spot?: Spot;
}

export interface Miss {
  found: false;
  code: 'not_found' | 'owner_missing' | 'ambiguous';
  /** What the page shows instead, when that was asked for. */
  seen: string[];
  /** A hidden match may appear when the pointer is over this element. */
  reveal?: Handle;
  /** The page is another screen, or has the element under another owner. Nothing suggests that the target changed. */
  elsewhere?: boolean;
  /** The element is there, but on another screen than the recorded step's. */
  difference?: ScreenDifference;
  /** The key is of another sort than the target's column holds, so the target says nothing about it. */
  foreign?: boolean;
  /** A model picked the element, and the page is no longer as the model saw it. */
  outdated?: boolean;
  /** For words that name several elements: how closely they do. */
  rank?: number;
  /** Nothing was searched, since the page has a closed shadow root that must be opened first. */
  sealed?: boolean;
  /** The page's version when it was searched. */
  version: number;
}

export interface FindOptions {
  /** The page has settled, so weaker forms and hidden elements may be considered. */
  settled?: boolean;
  /** Say what is there instead. This is costly. */
  explain?: boolean;
}

export interface FindRequest extends FindOptions {
  target: Target;
  /** The screen on which an instruction was learned, or that of a recorded step. */
  screen?: Screen;
  stepScreen?: ScreenCheck;
  heal?: boolean;
  /** The name is a parameter's new value, so a control of another role with that name is as likely. */
  exclusive?: boolean;
  /** Make the element ready in the same round trip. */
  intent?: ActionIntent;
  /** The driver has just opened what closed shadow roots it can. */
  pierced?: boolean;
}

/** What an element is for. A column's `header`, a link `about` a subject, and one to a list's `page` have a name too. */
export type Purpose = 'search' | 'editor' | 'header' | 'about' | 'page' | 'next' | 'previous';

/** One way to read the words that name an element. */
export interface Phrase {
  action: Action;
  name?: string;
  /** "Choose Oslo": an option by which to find its dropdown. */
  option?: string;
  /** "Submit the form": whichever button does that. */
  submits?: true;
  /** The role that a noun such as "button" gives. */
  role?: string;
  purpose?: Purpose;
  /** A noun that gives no role, as in "the java tag". The page must call the element so. */
  sort?: string;
  /** Only a link, a button or the like will do, and no plain text or field. */
  isControl?: boolean;
  /** A part of a label will not do. */
  isWhole?: boolean;
  /** From 0, or from -1 for the last. */
  ordinal?: number;
  /** "The first result": a word for the records of a list. */
  noun?: string;
  within: Within[];
  /** Only elements that are, or are not, enabled. */
  enabled?: boolean;
  /** Added to the rank of a reading that should give way to others. */
  handicap?: number;
}

export interface Within {
  kind?: 'record' | 'section' | 'dialog' | 'frame' | 'landmark';
  /** The word that gave the kind. */
  noun?: string;
  text?: string;
  /** The text must be the owner's whole title. */
  isTitle?: boolean;
  ordinal?: number;
}

export interface Named extends Found {
  /** Lower is a closer reading. 0 and 1 are a control's own name. */
  rank: number;
  /** The index of the phrase that matched. */
  reading: number;
  /** Nothing in its markup or style says that it can be clicked. */
  plain?: 'text' | 'heading';
  /** It is out of play behind a dialog. */
  behind?: boolean;
  /** It is the text field of a dropdown. */
  filtersList?: boolean;
}

/** What the instruction says of the element that is being described. */
export interface DescribeHints {
  action: Action;
  pick: 'label' | 'position' | 'content';
  /** The instruction, without the values that it types. */
  said: string;
  /** The name that it used, where that is known. */
  name?: string;
  /** The kinds of owner that it speaks of, where no text says so: "in the dialog", "in the footer", "… column". */
  kinds?: OwnerKind[];
  /** It only says to submit a form. */
  submits?: true;
  /** Texts that were quoted, or given as variables or as an owner's name. */
  given: string[];
  /** It is for a task, where no instruction says whose the element is, so a likely owner is kept too. */
  recorded?: boolean;
  /** It must be this very element again, and not another that comes as it came. */
  pinned?: boolean;
  /** Set if a model chose the element, with the texts that the instruction typed, such as a search's. */
  byModel?: { typed: string[] };
  /** For a position: the place that the instruction's words give, and what they count. */
  ordinal?: number;
  counts?: 'records' | 'elements';
}

export interface Description {
  target: Target;
  screen: Screen;
  label: string;
  /** Whether the target finds this element and no other. If not, it must not be remembered. */
  sound: boolean;
}

/** A press that reached its element, when no click did. */
export interface Press {
  /**
   * `taken`: the page acted on this element. It set a field, showed the element's words elsewhere, or opened its list.
   * `changed`: it showed something new. Taking things away counts for nothing.
   */
  effect: 'taken' | 'changed' | undefined;
  /** The release reached it too. */
  released: boolean;
  /** The browser itself would have acted on the click, as it does for a link. */
  native: boolean;
  hidden: boolean;
  /** The element, or the nearest of its ancestors that is still in the page. */
  survivor: Handle;
}

/** A recorded press that replaced or covered its node, so that no click reached it, and whether it showed anything new. */
export type LonePress = 'changed' | 'silent';

/** What became of a gesture. */
export interface GestureResult {
  /** `slipped`: the press reached the element, which moved before the release. `unseen`: no event came. */
  gesture: 'landed' | 'cancelled' | 'slipped' | 'unseen';
  press?: Press;
  /** For a toggle, whether it is now as wanted. Absent when the element is gone. */
  holds?: boolean;
  /** For a field. A secret one gives only digests. Absent when the element is gone. */
  text?: { value?: string; exact: string; bare: string; decimal?: DecimalMark; isFormatted?: true };
  /** The next step's element, if that was asked for. */
  next?: Found | Miss;
}

/** A file as its bytes, for a browser on another machine. */
export interface FileBytes {
  name: string;
  type: string;
  base64: string;
}

/** The result of setting a control's value from within the page. */
export type SetValueResult =
  { ok: true } | { ok: false; why: 'gone' | 'missing' | 'ambiguous' | 'refused' | 'unfit'; detail: string };

export interface Scrolled {
  /** The offset from before. */
  from: number;
  moved: boolean;
  /** The page's version from before, if it moved. */
  version: number;
}

export interface PageActivity {
  version: number;
  /** How long the DOM has been free of changes that could bring an element. */
  quietMs: number;
  /** Since any change at all. */
  unchangedMs: number;
  pending: PageWork[];
  /** After a gesture with `redraws`: the screen has been replaced. */
  redrawn: boolean;
}
