// The browser tries each selector of a list on each element. On a long page it pays to drop those that cannot match.
import { markupMemo } from './memo.js';

const MANY_ELEMENTS = 3000;

const exists = markupMemo((selector: string): boolean => document.querySelector(selector) !== null);

/** Whether the page has any element with the tag, or the attribute, that the selector starts with. */
function mayMatch(selector: string): boolean {
  const [, tag, attribute] = /^(?:([a-z][a-z\d]*)(?![\w\\-])|\[([a-z-]+))/.exec(selector) ?? [];
  return tag ? document.getElementsByTagName(tag).length > 0 : !attribute || exists(`[${attribute}]`);
}

const pruned = markupMemo((list: string): string => {
  if (!list.includes(',') || list.includes('(') || document.getElementsByTagName('*').length < MANY_ELEMENTS)
    return list;
  return [...new Set(list.split(','))].filter(mayMatch).join();
});

function below(scope: ParentNode, list: string): Element[] {
  const selector = pruned(list);
  return selector ? [...scope.querySelectorAll(selector)] : [];
}

const inDocument = markupMemo((list: string): Element[] => below(document, list));

/** The matches in the document itself, outside any shadow root. */
export function select(list: string, scope?: Element): Element[] {
  if (!scope) return [...inDocument(list)];
  return scope.matches('body,main,table,tbody') ? below(scope, list) : [...scope.querySelectorAll(list)];
}
