// Words by which an element that shows only a picture gets its name.

/** The class of an icon set. The group that matches is the icon's name. */
export const ICON_CLASS: RegExp =
  /^(?:fa|bi|mdi|glyphicon|icon|icons|ico|ion|ti|ri|bx|lucide|feather|octicon|pi|la|oi|el-icon|anticon|codicon|ph)[-_]+(.+)$|^(.+?)[-_]+icon$/;

/** In place of an icon's name, these give only its size or style. */
export const ICON_MODIFIER: RegExp =
  /^(?:fw|xs|sm|md|lg|xl|\dx|solid|regular|light|brands|spin|pulse|only|button|btn|left|right|large|small|white|nav|svg|has|with|wrapper|inline)$/;

/** These are dropped from an icon's name, so that `trash-alt` is `trash`. */
export const ICON_VARIANT: RegExp =
  /\b(?:o|alt|lg|fill|filled|outline|outlined|line|solid|icon|ios|md|ic)\b|\d+(?:px)?\b/g;

/** The text of an element with this class is drawn as an icon. */
export const ICON_LIGATURE_CLASS: RegExp = /\bmaterial-(?:icons|symbols)/;

/** Icons that mean the same. The first of each row is what people call it. */
export const ICON_SYNONYMS: readonly (readonly string[])[] = [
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

/** In a class or id, these say how a control looks and not what it does. */
export const STYLING_WORD: RegExp =
  /^(?:btn|button|icon|link|control|action|tool|toggle|primary|secondary|default|active|focus|hover|disabled|sm|lg|xs|pull|float|left|right|js|ui|nav|item|form|text|flex|block|inline|css|clickable)$/;

/** The value of such an attribute says what a control does. */
export const PURPOSE_ATTRIBUTE: RegExp = /^data-(?:[\w-]+-)?(?:action|widget|command)$/;

/** In an instruction, the group that matches is what an icon is called. */
export const ICON_MENTION: RegExp = /(\p{L}+) (?:icon|arrow|button)\b|\b(arrow)\b/u;
