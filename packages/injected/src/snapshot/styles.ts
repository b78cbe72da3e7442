// An element's computed style. A list's records share theirs, so it is read once for each path of tags and classes.

export interface CachedStyle {
  classes: string[] | undefined;
  inline: boolean;
  /** `display: contents`. */
  boxless: boolean;
  clips: boolean;
  struck: boolean;
  /** It is there for screen readers only. */
  unseen: boolean;
  /** How many columns it has as a grid, or 1 if its children are otherwise side by side. */
  across: number;
  /** The styles of its children, by tag and attributes. */
  below: Map<string, CachedStyle>;
}

const MOST_CLASSES = 10;
/** What a CSS module adds to a class, as in `Card_title__x9f3k` and `_title_1x2y3_12`. The next build has another. */
const BUILD_HASH = /(?<=[^_]_[A-Za-z][^_]*)_{2,3}[\w-]{5,8}$|(?<=^_[A-Za-z][^_]*)_[a-z\d]{5,6}_\d+$/;

export function classesOf({ classList }: Element): string[] {
  return [...classList].slice(0, MOST_CLASSES).map((name) => name.replace(BUILD_HASH, ''));
}

function acrossOf({ display, flexDirection, gridTemplateColumns }: CSSStyleDeclaration): number {
  if (display.endsWith('grid'))
    return gridTemplateColumns
      .replace(/\[.*?\]/g, '')
      .trim()
      .split(/\s+/).length;
  return display === 'table-row' || (display.endsWith('flex') && flexDirection === 'row') ? 1 : 0;
}

export function styleIn(parent: CachedStyle | undefined, element: Element): CachedStyle {
  const key = element.hasAttributes()
    ? `${element.localName} ${element.getAttribute('class')} ${element.getAttribute('style')} ${/\d/.test(element.id) || element.id} ${element.hasAttribute('hidden')}`
    : element.localName;
  const known = parent?.below.get(key);
  if (known) return known;
  const computed = getComputedStyle(element);
  const { display } = computed;
  const clips = computed.overflow !== 'visible' && display !== 'inline';
  const style: CachedStyle = {
    classes: element.classList.length > 0 ? classesOf(element) : undefined,
    inline: display.startsWith('inline') || display === 'contents',
    boxless: display === 'contents',
    clips,
    struck: computed.textDecorationLine.includes('line-through'),
    unseen:
      computed.position === 'absolute' &&
      (computed.clip !== 'auto' || computed.width === '1px' || Number.parseFloat(computed.left) < -2000),
    across: acrossOf(computed),
    below: new Map(),
  };
  // A hidden element's style says nothing of the next one on the same path, which may be shown.
  if (display !== 'none') parent?.below.set(key, style);
  return style;
}

export function isShown(element: Element, { boxless, clips, unseen }: CachedStyle): boolean {
  if (boxless) return true;
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  return !clips || unseen || element === document.body || (element.clientHeight > 0 && element.clientWidth > 0);
}
