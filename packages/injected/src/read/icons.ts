// Names for elements that show a picture and no words.
import { TEST_ID_ATTRIBUTES } from '@engram/protocol';
import { hash32, squash } from '@engram/protocol/text';
import { queryAll } from '../tree.js';
import { isLigature } from './pieces.js';
import { isRendered } from './visibility.js';

const ICON_CLASS =
  /^(?:fa|bi|mdi|glyphicon|icon|icons|ico|ion|ti|ri|bx|lucide|feather|octicon|pi|la|oi|el-icon|anticon|codicon|ph)[-_]+(.+)$|^(.+?)[-_]+icon$/;
const ICON_MODIFIER =
  /^(?:fw|xs|sm|md|lg|xl|\dx|solid|regular|light|brands|spin|pulse|only|button|btn|left|right|large|small|white|nav|svg|has|with|wrapper|inline)$/;
const ICON_STYLE = /\b(?:o|alt|lg|fill|filled|outline|outlined|line|solid|icon|ios|md|ic)\b|\d+(?:px)?\b/g;
const STYLING =
  /^(?:btn|button|icon|link|control|action|tool|toggle|primary|secondary|default|active|focus|hover|disabled|sm|lg|xs|pull|float|left|right|js|ui|nav|item|form|text|flex|block|inline|css|clickable)$/;

/** Pictures that mean the same. The first word of each is what people call it. */
const MEANINGS: readonly (readonly string[])[] = [
  ['delete', 'trash', 'trash can', 'bin', 'destroy', '🗑', '🗑️'],
  ['close', 'times', 'x', 'xmark', 'remove', 'dismiss', '×', '✕', '✖'],
  ['edit', 'pencil', 'pen', 'pencil square', 'pen to square', '✎', '✏', '✏️'],
  ['search', 'magnify', 'magnifier', 'magnifying glass', '🔍'],
  ['menu', 'bars', 'hamburger', 'list', '☰'],
  ['settings', 'gear', 'gears', 'cog', 'cogs', '⚙', '⚙️'],
  ['add', 'plus', '+'],
  ['minus', 'dash', '−', '-'],
  ['more', 'ellipsis', 'ellipsis h', 'ellipsis v', 'three dots', 'more vert', 'more horiz', '…', '⋮', '⋯'],
  ['refresh', 'sync', 'reload', 'arrow clockwise', 'arrow repeat'],
  ['sun', 'sunny', 'wb sunny', 'light', 'brightness'],
  ['expand', 'fullscreen', 'expand arrows', 'arrows fullscreen', 'maximize'],
  ['notifications', 'bell', '🔔'],
];

export function testIdOf(element: Element): string | undefined {
  return TEST_ID_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
}

/** The other words for a picture. */
export function meaningsOf(icon: string): readonly string[] {
  return MEANINGS.find((meaning) => meaning.includes(icon.toLowerCase())) ?? [];
}

/** Whether a class or id was made by a program, and so may differ on the next load. */
export function isGenerated(token: string): boolean {
  return /\d{2}|\d[a-z]|[a-z]\d+$|^(?:css|sc|jss|svelte|ng|ember)-|^[:_«]|__\w{5}$|[A-Z]{2}[a-z]+[A-Z]/.test(token);
}

/** `firstName` and `first_name` as `first name`. */
export function humanised(token: string): string {
  return squash(token.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_.[\]]+/g, ' ')).toLowerCase();
}

function pictureIn(part: Element): string | undefined {
  if (isLigature(part)) return part.textContent ?? undefined;
  for (const token of part.classList) {
    const [, after, before] = ICON_CLASS.exec(token) ?? [];
    const name = after ?? before;
    if (name && !ICON_MODIFIER.test(name)) return name;
  }
  if (part.localName === 'use') return (part.getAttribute('href') ?? part.getAttribute('xlink:href'))?.split('#')[1];
  if (part.localName === 'img') return /([\w-]+)\.\w+(?:\?|$)/.exec(part.getAttribute('src') ?? '')?.[1];
  const named = part.getAttribute('data-icon') ?? part.getAttribute('data-lucide') ?? part.getAttribute('icon');
  if (part.localName === 'svg') return named ?? part.getAttribute('data-testid') ?? undefined;
  return named ?? (part.localName.endsWith('-icon') ? part.getAttribute('name') : null) ?? undefined;
}

/** What the element's icon is called: `trash` for `fa-trash-alt`. */
export function iconName(element: Element): string {
  for (const part of [...queryAll('*', element).slice(0, 8), element]) {
    const picture = (part === element || isRendered(part)) && pictureIn(part);
    const name = picture && squash(humanised(picture).replace(ICON_STYLE, ''));
    if (name) return name;
  }
  return '';
}

function meant(token: string | null): string {
  if (!token || isGenerated(token)) return '';
  return humanised(token)
    .split(' ')
    .filter((word) => word.length > 1 && !STYLING.test(word))
    .join(' ');
}

/** What the markup says that the element does. */
export function purposeOf(element: Element): string {
  const purposes = [...element.attributes].filter(({ name }) =>
    /^data-(?:[\w-]+-)?(?:action|widget|command)$/.test(name),
  );
  return [...purposes.map(({ value }) => value), element.getAttribute('name')].map(meant).find(Boolean) ?? '';
}

export function classNameOf(element: Element): string {
  const classes = [...element.classList].filter((token) => /^[a-z]+(?:-[a-z]+)*$/.test(token));
  return classes.map(meant).find((word) => word.length > 3) ?? '';
}

/** The last resort: what the markup calls the element, or a digest of its drawing. */
export function markupName(element: Element): string {
  const purpose = purposeOf(element);
  if (purpose) return purpose;

  const label = meant(testIdOf(element) ?? null) || meant(element.id);
  const drawing = element.localName === 'svg' ? element : element.querySelector('svg');
  // Under one test id, a play button turns into a pause button: the drawing is part of the name.
  if (drawing)
    return squash(
      `${label} icon ${(hash32(drawing.innerHTML.replace(/ (?:class|id|style|fill|stroke)="[^"]*"/g, '')) % 36 ** 3).toString(36)}`,
    );
  return label || classNameOf(element);
}
