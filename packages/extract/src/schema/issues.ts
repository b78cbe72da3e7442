// Zod's issues as short lines that a model can act on. A page's data stays out of them.
import { type SchemaNode, typeOfValue } from './json.js';

const MAX_ISSUES = 10;
const MAX_LENGTH = 160;

/** What Zod 3 and Zod 4 both say, or either does. */
export interface Issue {
  code?: string;
  path: PropertyKey[];
  message: string;
  expected?: unknown;
  values?: unknown[];
  options?: unknown[];
  errors?: Issue[][];
  unionErrors?: { issues: Issue[] }[];
  origin?: string;
  minimum?: unknown;
  maximum?: unknown;
  inclusive?: boolean;
  format?: string;
  pattern?: string;
  keys?: string[];
}

export function linesOf(issues: Issue[], value: unknown): string[] {
  const shown = issues.slice(0, MAX_ISSUES).flatMap(nearest);
  const lines = shown.slice(0, MAX_ISSUES).map((issue) => {
    const got = issue.path.reduce((at, key) => (at as SchemaNode | undefined)?.[key as string], value);
    const line = [pathOf(issue.path), sentence(issue, got)].filter(Boolean).join(': ');
    return line.length > MAX_LENGTH ? `${line.slice(0, MAX_LENGTH)}…` : line;
  });
  return [...new Set(lines)];
}

/** Of a union's branches, the one that came closest says the most. */
function nearest(issue: Issue): Issue[] {
  const inside = (each: Issue): Issue => ({ ...each, path: [...issue.path, ...each.path] });
  const branches = issue.errors?.map((all) => all.map(inside)) ?? issue.unionErrors?.map((error) => error.issues) ?? [];
  if (branches.length === 0) return [issue];
  const wrongType = ([first]: Issue[]): boolean =>
    first?.code === 'invalid_type' && first.path.length === issue.path.length;
  const [best] = branches.filter((branch) => !wrongType(branch)).sort((one, other) => one.length - other.length);
  if (best) return best.flatMap(nearest);
  return [{ ...issue, code: 'invalid_type', expected: branches.map(([first]) => first?.expected).join(' or ') }];
}

function pathOf(path: PropertyKey[]): string {
  const steps = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key).slice(0, 40)}`));
  return steps.join('').replace(/^\./, '');
}

function sentence(issue: Issue, got: unknown): string {
  const choices = issue.values ?? issue.options;
  if (issue.code === 'invalid_type' && issue.expected) {
    return `expected ${issue.expected === 'int' ? 'integer' : issue.expected}, got ${got === undefined ? 'nothing' : typeOfValue(got)}`;
  }
  if (choices) return `expected one of ${choices.map((choice) => JSON.stringify(String(choice))).join(', ')}`;
  // zod/mini has no messages until a locale is loaded.
  if (issue.message !== 'Invalid input') return issue.message;
  const unit = { string: ' characters', array: ' items' }[issue.origin ?? ''] ?? '';
  if (issue.code === 'too_small')
    return `expected ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}${unit}`;
  if (issue.code === 'too_big') return `expected ${issue.inclusive ? 'at most' : 'less than'} ${issue.maximum}${unit}`;
  if (issue.format) return `expected the format ${issue.format === 'regex' ? issue.pattern : issue.format}`;
  return issue.keys ? `unexpected keys: ${issue.keys.join(', ')}` : 'is not valid';
}
