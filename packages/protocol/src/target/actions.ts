// What can be done to an element. Each action is a row here, and a handler in `@engram/dom`.

export interface ActionSpec {
  /** What stands before its element, in a step's description. */
  verb: string;
  /** A pattern for the words before the element, if that is all there is to its plain command. */
  command?: string;
  /** What its values are. */
  takes?: 'text' | 'options' | 'files' | 'key' | 'direction';
  /** It is nothing but this press of the pointer. */
  click?: { button: 'left' | 'right'; count: number };
  /** It leaves a field in a state that can be read back, so doing it twice does no harm. */
  setsField?: true;
  /** It leaves the page's other fields alone, so one that the page clears afterwards has been lost. */
  keepsFields?: true;
}

const SPECS = {
  click: { verb: 'click', command: '(?:click|tap)(?: on)?', click: { button: 'left', count: 1 } },
  doubleClick: { verb: 'double-click', command: 'double[- ]?click(?: on)?', click: { button: 'left', count: 2 } },
  rightClick: { verb: 'right-click', command: 'right[- ]?click(?: on)?', click: { button: 'right', count: 1 } },
  hover: { verb: 'hover over', command: '(?:hover|mouse)(?: over| on)?', keepsFields: true },
  fill: { verb: 'fill', takes: 'text', setsField: true, keepsFields: true },
  select: { verb: 'choose in', takes: 'options', setsField: true },
  check: { verb: 'check', setsField: true },
  uncheck: { verb: 'uncheck', setsField: true },
  press: { verb: 'press a key in', takes: 'key' },
  scroll: { verb: 'scroll', takes: 'direction', keepsFields: true },
  upload: { verb: 'upload to', takes: 'files', keepsFields: true },
  drag: { verb: 'drag' },
} satisfies Record<string, ActionSpec>;

export type Action = keyof typeof SPECS;

export const ACTION_SPECS: Readonly<Record<Action, ActionSpec>> = SPECS;
export const ACTIONS = Object.keys(SPECS) as [Action, ...Action[]];

const MODIFIERS: Record<string, Modifier> = {
  alt: 'Alt',
  option: 'Alt',
  ctrl: 'Control',
  control: 'Control',
  cmd: 'Meta',
  command: 'Meta',
  meta: 'Meta',
  shift: 'Shift',
};

export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

/** The keys to hold that a text names, as `ctrl+shift` does. */
export function modifiersIn(text: string): Modifier[] {
  const named = text
    .toLowerCase()
    .split(/\W+/)
    .flatMap((word) => (Object.hasOwn(MODIFIERS, word) ? (MODIFIERS[word] as Modifier) : []));
  return [...new Set(named)].sort();
}

/** These two also take a task's `goto` and `reload`, which are no actions. */
export function setsField(action: string): boolean {
  return ACTION_SPECS[action as Action]?.setsField === true;
}

/** Whether its values are the user's data, as opposed to a key or a direction. */
export function entersData(action: string): boolean {
  const takes = ACTION_SPECS[action as Action]?.takes;
  return takes === 'text' || takes === 'options' || takes === 'files';
}
