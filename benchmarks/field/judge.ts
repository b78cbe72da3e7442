// The judge compares the data that an app should hold with the data that it does.
import { inspect, isDeepStrictEqual } from 'node:util';

const MAX_SHOWN_LENGTH = 300;

/** A copy of `before`, as `change` leaves it. */
export function expectedData<Data>(before: Data, change: (data: Data) => void): Data {
  const data = structuredClone(before);
  change(data);
  return data;
}

/** One line for each difference, and none if the two are equal. */
export function diff(expected: unknown, actual: unknown, path = 'data'): string[] {
  if (isDeepStrictEqual(expected, actual)) return [];
  if (Array.isArray(expected) && Array.isArray(actual)) return diffLists(expected, actual, path);
  if (isRecord(expected) && isRecord(actual)) {
    const keys = new Set([...Object.keys(expected), ...Object.keys(actual)]);
    return [...keys].flatMap((key) => diff(expected[key], actual[key], path + accessor(key)));
  }
  if (actual === undefined) return [`${path}: missing ${show(expected)}`];
  if (expected === undefined) return [`${path}: unexpected ${show(actual)}`];
  return [`${path}: expected ${show(expected)}, found ${show(actual)}`];
}

/** Items that both lists hold are set aside first, so one that is missing does not make all the later ones differ. */
function diffLists(expected: unknown[], actual: unknown[], path: string): string[] {
  const unexpected = [...actual];
  const missing: [index: number, item: unknown][] = [];
  for (const [index, item] of expected.entries()) {
    const match = unexpected.findIndex((other) => diff(item, other).length === 0);
    if (match === -1) missing.push([index, item]);
    else unexpected.splice(match, 1);
  }

  if (missing.length !== unexpected.length) {
    return [
      ...missing.map(([, item]) => `${path}: missing ${show(item)}`),
      ...unexpected.map((item) => `${path}: unexpected ${show(item)}`),
    ];
  }
  if (missing.length > 0) return missing.flatMap(([index, item], n) => diff(item, unexpected[n], `${path}[${index}]`));
  const moved = expected.some((item, index) => diff(item, actual[index]).length > 0);
  return moved ? [`${path}: the same items in another order`] : [];
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return Object.prototype.toString.call(value) === '[object Object]';
}

function accessor(key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

function show(value: unknown): string {
  const text = inspect(value, { depth: 4, breakLength: Number.POSITIVE_INFINITY, compact: true });
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}
