// Prints a locator tree as a Recorder selector: a chain of parts, each of which searches within the one before.
import { partOf } from '@engram/protocol';
import {
  expandScope,
  type LocatorTree,
  matchesPattern,
  predicates,
  type Selector,
  textEquals,
} from '@engram/protocol/locator';
import { UnsupportedStep } from '../warnings.js';

const filterParts = (where: string[] = []): string[] => (where.length > 0 ? [`xpath/self::*${predicates(where)}`] : []);

/** `undefined` if the name itself looks like a selector's syntax. */
function ariaPart(name: string, role?: string): string | undefined {
  const part = `aria/${name}${role ? `[role="${role}"]` : ''}`;
  return partOf(part).body === name ? part : undefined;
}

function queryPart(selector: Selector): string | undefined {
  switch (selector.by) {
    case 'role':
      return ariaPart(selector.name?.text ?? '', selector.role);
    case 'label':
      return ariaPart(selector.name.text, selector.role);
    case 'alt':
    case 'frame':
      return ariaPart(selector.name.text);
    case 'text':
      return `xpath/.//*[${textEquals(selector.name)} and not(*[${textEquals(selector.name)}])]`;
    case 'css':
      // A player would split the whole chain at a comma, and join a part that has no tag to the part before.
      return /^[a-z][^,]*$/i.test(selector.css) ? selector.css : `*:is(${selector.css})`;
    case 'xpath':
      return `xpath/${selector.xpath}`;
  }
}

function partsFor(selector: Selector): string[] | undefined {
  const query = queryPart(selector);
  return query ? [query, ...filterParts(selector.where)] : undefined;
}

export function printRecorderSelector({ parent, scopes, selectors, pick }: LocatorTree): string[] {
  if (parent) throw new UnsupportedStep('acts in a frame, which a flow knows only by its position');
  const id = pick?.by === 'trait' && pick.trait === 'id' ? pick.value : undefined;
  if (pick && !id) throw new UnsupportedStep('picks one of several like elements');

  const [around, conditions]: [string[], string[]] = [[], id ? [matchesPattern({ id })] : []];
  for (const scope of scopes) {
    const isUntraceable =
      'title' in scope && scope.kind !== 'dialog' && scope.kind !== 'section' && !scope.title.element;
    for (const { axis, selector } of expandScope(scope)) {
      const parts = partsFor(selector);
      if (!parts || isUntraceable) throw new UnsupportedStep('belongs to a box that no selector names');
      if (axis === 'self') conditions.push(...(selector.where ?? []));
      // Of two like records a player would take the first, so neither may match.
      else if (!id && (scope.kind === 'row' || scope.kind === 'item'))
        around.push(...parts, ...filterParts([`count(../*${predicates(selector.where ?? [])})=1`]));
      else around.push(...parts);
    }
  }
  // A player takes the first match and refuses none, so a role alone could mean a neighbouring control.
  const [own] = selectors
    .filter((selector) => selector.by !== 'role' || selector.name)
    .map(partsFor)
    .filter((parts) => parts !== undefined);
  if (!own) throw new UnsupportedStep('has an element with no accessible name, and no lasting id');
  const [first = '', ...rest] = [...around, ...own, ...filterParts(conditions)];
  // A player searches shadow roots with CSS only in the first part of a chain.
  return [partOf(first).kind === 'css' ? `pierce/${first}` : first, ...rest];
}
