// Reads which operations a GraphQL request runs.
import type { Write } from './port.js';

interface Operation {
  type: 'query' | 'mutation' | 'subscription';
  name?: string;
}

const COMMENT_OR_STRING = /#.*|"""(?:\\"""|[\s\S])*?"""|"(?:\\.|[^"\\])*"/g;
/** What stands before a definition's selection set, once its variables and arguments are gone. */
const DEFINITION = /^(?:(query|mutation|subscription)\b\s*(\w+)?|(fragment)\s+\w+\s+on\s+\w+)?\s*(?:@\w+\s*)*$/;
const REQUEST_KEYS = new Set(['query', 'variables', 'operationName', 'extensions']);

/** One for each request of a batch. Gives `undefined` unless all of the body is GraphQL that can be read. */
export function graphqlOperations({ type, bytes }: NonNullable<Write['body']>): Operation[] | undefined {
  if (!/json|graphql|text\/plain|urlencoded/i.test(type)) return undefined;
  const requests: unknown[] = [parseBody(type, new TextDecoder().decode(bytes))].flat();
  const operations = requests.map(operationOf).filter((operation) => operation !== undefined);
  return operations.length > 0 && operations.length === requests.length ? operations : undefined;
}

function parseBody(type: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (/urlencoded/i.test(type)) return Object.fromEntries(new URLSearchParams(text));
    return /graphql/i.test(type) ? { query: text } : undefined;
  }
}

/** A body with other keys is no GraphQL request: it may save a query, and not run it. */
function operationOf(request: unknown): Operation | undefined {
  const { query, operationName } = (request ?? {}) as Record<string, unknown>;
  if (typeof query !== 'string' || !Object.keys(request as object).every((key) => REQUEST_KEYS.has(key)))
    return undefined;
  const operations = operationsIn(query) ?? [];
  if (operationName) return operations.find(({ name }) => name === operationName);
  return operations.length === 1 ? operations[0] : undefined;
}

function operationsIn(document: string): Operation[] | undefined {
  const operations: Operation[] = [];
  let [depth, head] = [0, ''];
  for (const token of document.replace(COMMENT_OR_STRING, ' ').split(/([{}()])/)) {
    if (token === '{' && depth === 0) {
      const [isDefinition, type = 'query', name, fragment] = DEFINITION.exec(head.replaceAll(',', ' ').trim()) ?? [];
      if (isDefinition === undefined) return undefined;
      if (!fragment) operations.push({ type: type as Operation['type'], name });
      head = '';
    }
    if (token === '{' || token === '(') depth++;
    else if (token === '}' || token === ')') depth--;
    else if (depth === 0) head += token;
  }
  return depth === 0 && head.trim() === '' ? operations : undefined;
}
