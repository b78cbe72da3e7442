export { locatorFor } from './build.js';
export { attributeCss, FRAME_NAME_ATTRIBUTES, frameCss, patternCss, printCssPath, textsOfPattern } from './css.js';
export { countPattern, loosePattern } from './patterns.js';
export { columnScope, DIALOG_CSS, expandScope, markupCss } from './scopes.js';
export type * from './tree.js';
export { columnHeader, isUnderHeader, matchesPattern, predicates, textEquals, xpathString } from './xpath.js';
