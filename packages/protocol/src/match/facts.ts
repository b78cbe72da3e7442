// What the rules may ask about a page. In the page each fact is a getter, so it costs nothing until a rule reads it.
import type { Look, OwnerKind } from '../target/target.js';

/** An element of the page, which the rules only compare. */
interface InPage {
  element: object;
}

export interface Candidate extends InPage {
  /** As in `Target.role`. */
  role: string;
  name: string;
  /** False only if the name is certainly another. Far cheaper than `name`. */
  mayBeNamed(name: string): boolean;
  /** The name without its counter. */
  stem: string;
  /** Other labels for the whole element, such as its placeholder or tooltip. */
  aliases: string[];
  /** The separate lines of its text, alone and from the start. */
  excerpts: string[];
  placeholder: string;
  /** The words that stand around it. */
  wordsBeside: string[];
  /** What its icon is called, or else its markup. */
  iconName: string;
  picture: Look['picture'];
  hasAccessibleName: boolean;
  /** The text that would name it if nothing in the markup did. */
  adjacentText: string | undefined;
  showsText: boolean;
  /** It is a field that nothing in the markup names. */
  isUnlabelled: boolean;
  /** Its name comes only from a picture or from its markup. */
  isWordless: boolean;

  tag: string;
  type: string | undefined;
  id: string;
  testId: string | undefined;
  /** As in `Look.field`. */
  formName: string | undefined;
  href: string | undefined;

  isVisible: boolean;
  /** It is behind a modal dialog, or otherwise out of reach. */
  isInert: boolean;
  isDisabled: boolean;
  isToggle: boolean;
  isInClickable: boolean;
  isHeadingLike: boolean;
  /** It is a text field that offers suggestions. */
  suggests: boolean;
  opensList: boolean;
  /** It is the open list of another, visible control. */
  isPopupList: boolean;
  isDayOfOtherMonth: boolean;
  /** It is a day of the month that its calendar shows. */
  isOwnDay: boolean;
  /** It stands in a list that floats over the page, as suggestions do. */
  isInPopup: boolean;

  zone: Look['zone'];
  /** It is in the site's header, menus or footer. */
  isBoilerplate: boolean;
  isInFooter: boolean;
  isInDialog: boolean;
  /** The names of each header over it. `undefined` outside a table with headers. */
  headers: string[][] | undefined;
  /** The table row that it lies in directly. Far cheaper than `containers`. */
  row: ContainerFacts | undefined;
  /** The innermost record whose data it acts on, where the page leaves no doubt. */
  record: ContainerFacts | undefined;
  /** Innermost first. */
  containers: ContainerFacts[];
  /** Reads outwards, and only until a container passes. */
  findContainer(test: (container: ContainerFacts) => boolean): ContainerFacts | undefined;
}

/** A container, as seen from one candidate in it. */
export interface ContainerFacts extends InPage {
  kind: OwnerKind;
  /** `firm`: markup or repetition shows it. `likely`: a class or its siblings suggest it. `bare`: it only has text. */
  certainty: 'firm' | 'likely' | 'bare';
  /** How many layers of text lie between the candidate and it, its own included. */
  level: number;
  fields: FieldText[];
  title: string | undefined;
  /** It is the page as a whole, or one of its landmarks. */
  isPage: boolean;
  isMainHeading: boolean;
  isHeaderRow: boolean;
  isOneLine: boolean;
  /** Its title is only the candidate's own name, as a menu item's is. */
  isSelfTitled: boolean;
  /** No other titled container lies between the candidate and it. */
  isDirect: boolean;
  /** Another record lies between the candidate and it. */
  hasRecordInside: boolean;
  /** It, or a record beside it, has the candidate's control more than once. */
  repeatsControl: boolean;
  /** The records of its list. */
  siblings: ContainerFacts[];
  /** Those, and every other container of its kind that has the candidate's control. */
  peers: ContainerFacts[];
  holds(other: InPage): boolean;
  /** Both are the section under one heading. */
  isSameSection(other: ContainerFacts): boolean;
  /** Both are the same sort of record, as the nodes of a tree are. */
  isSameSort(other: ContainerFacts): boolean;
  /** The field is the candidate's own text. */
  isOwnText(field: FieldText): boolean;
  /** The tag and classes of the field's element. */
  markOf(field: FieldText): string;
  styleOf(field: FieldText): TextStyle;
}

export interface FieldText {
  text: string;
  /** The header or label over it. */
  column: string | undefined;
  /** The container is called by this text. */
  title: boolean;
  /** It is several other fields, read together. */
  joined: boolean;
}

/** How a field is drawn. */
export interface TextStyle {
  top: number;
  bottom: number;
  weight: number;
  size: number;
  color: string;
  /** Its colour differs from that of the text around it. */
  isTinted: boolean;
  /** It has a background. */
  isFilled: boolean;
  isLink: boolean;
  /** The other field's element is inside this one's. */
  wraps(other: FieldText): boolean;
}

/** The other elements that a query could mean. */
export interface Rivals {
  /** The elements of a role's family, hidden ones too. */
  byRole(family: string): Candidate[];
  /** The smallest elements that show a text. */
  byText(text: string): Candidate[];
  /** The unlabelled fields of the candidate's family that could be in an owner of the query. */
  unlabelled(candidate: Candidate): Candidate[];
  /** The names of each column header on the page. */
  headers(): string[][];
}
