// Expands scopes into CSS and XPath, for the printers that cannot run code in the page.
import { attributeCss, patternCss } from './css.js';
import type { RecordScope, Scope, ScopeKey, SelectorScope, TitledScope } from './tree.js';
import {
  hasTagOrRole,
  isInColumn,
  isUnderHeader,
  matchesPattern,
  predicates,
  showsText,
  xpathString,
} from './xpath.js';

/** The tags and roles that mark each kind of element. */
const MARKUP: Record<'row' | 'item' | 'heading', [tags: string[], roles: string[]]> = {
  row: [['tr'], ['row']],
  item: [['li'], ['listitem', 'treeitem']],
  heading: [['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'legend', 'caption', 'summary'], ['heading']],
};

export const DIALOG_CSS = 'dialog[open], [role$=dialog], [aria-modal=true], .modal, .dialog';

export function markupCss(kind: keyof typeof MARKUP): string {
  const [tags, roles] = MARKUP[kind];
  return [...tags, ...roles.map((role) => `[role=${role}]`)].join(', ');
}

function around(css: string, where: string[]): SelectorScope {
  return { kind: 'selector', selector: { by: 'css', css, where } };
}

function itself(...where: string[]): SelectorScope {
  return { ...around('*', where), axis: 'self' };
}

export const columnScope = (header: string): SelectorScope => itself(isInColumn(header));

/** The key counts only where it stood, so that Bob's record is not Alice's because he is her manager. */
function showsKey(key: ScopeKey): string {
  return key.element ? `descendant-or-self::*[${matchesPattern(key.element)}][${showsText(key)}]` : showsText(key);
}

function expandRecord({ kind, keys, nested }: RecordScope): SelectorScope[] {
  const isRecord = hasTagOrRole(...MARKUP[kind]);
  const tests = keys.map((key) =>
    kind === 'row' && key.column ? `*[${showsText(key)}][${isUnderHeader(key.column)}]` : showsKey(key),
  );
  // A parent item, or a row of a layout table, also contains the keys of the records in it.
  const record = around(markupCss(kind), [...tests, `not(descendant::*[${isRecord}]${predicates(tests)})`]);
  if (kind === 'row' || nested) return [record];
  // A child item is another record, unless it only wraps the element, as in a list of actions.
  const item = (depth: number): string => `ancestor::*[${isRecord}][${depth}]`;
  const isOwn = (depth: number): string => `not(${item(depth)}[not(${tests[0]})])`;
  return [record, itself(`${isOwn(1)} or (normalize-space(${item(1)})=normalize-space() and ${isOwn(2)})`)];
}

/** Selects the title, and then goes from there to the boxes that it stands for. */
function expandTitled({ kind, title, keys, content }: TitledScope): SelectorScope[] {
  const { element, text } = title;
  const isTitle = element ? matchesPattern(element) : hasTagOrRole(...MARKUP.heading);
  const isOurs = `${isTitle} and ${showsText(title)}`;
  const showsKeys = keys.map(showsKey);
  // Of the boxes that hold no other title, the nearest that shows everything, or else the widest.
  const isWhole = content ? `${[showsText(content), ...showsKeys].join(' and ')} or ` : '';
  const paths = [
    `self::*[${isTitle}]/ancestor-or-self::*[count(descendant::*[${isTitle}])<=1][${isWhole}position()=last()][1]${predicates(showsKeys)}`,
  ];
  if (keys.length === 0)
    paths.push(
      `self::*[${isTitle}]/following-sibling::*[not(${isTitle})][preceding-sibling::*[${isTitle}][1][${isOurs}]]`,
    );
  let titles = around(element ? patternCss(element) : markupCss('heading'), [showsText(title)]);
  // A section may have a label in place of a heading.
  if (kind === 'section') {
    const isLabelled = `@aria-label=${xpathString(text)} and not(${hasTagOrRole(['a', 'button', 'input', 'select'], [])})`;
    titles = around(`${markupCss('heading')}, ${attributeCss('aria-label', text)}`, [`(${isOurs}) or (${isLabelled})`]);
    paths.push(`self::*[${isLabelled}]`);
  }
  return [
    titles,
    { kind: 'selector', selector: { by: 'xpath', xpath: paths.join(' | ') }, axis: 'descendant-or-self' },
  ];
}

export function expandScope(scope: Scope): SelectorScope[] {
  switch (scope.kind) {
    case 'selector':
      return [scope];
    case 'row':
    case 'item':
      return expandRecord(scope);
    case 'dialog':
      return [around(DIALOG_CSS, scope.title ? [showsText(scope.title)] : [])];
    default:
      return expandTitled(scope);
  }
}
