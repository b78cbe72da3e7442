// A program's loops, conditions, searches, branches and derived values, as JavaScript.
import { isLonePlaceholder, placeholder, placeholdersIn } from '@engram/base';
import { namingParams } from '@engram/protocol/stored';
import type { Condition } from '../../program/conditions.js';
import { type Fork, isForPresent } from '../../program/forks.js';
import { CURRENT, itemName, itemOf } from '../../program/lists.js';
import { type Derivation, isMonth, type Source, sourceInWords } from '../../program/sources.js';
import { isDatePattern } from '../../program/transforms.js';
import { NEXT_PAGE, type TraceStep } from '../../trace/trace.js';
import type { ExportContext } from '../export-context.js';
import { UnsupportedStep } from '../warnings.js';
import type { Preamble } from './preamble.js';
import { expression, indented, string, variable } from './source.js';

/** One step's lines. An extraction has no `step`. */
export interface Paragraph {
  step?: TraceStep;
  lines: string[];
}

/** The transforms that are one method call. */
const METHODS: Record<string, string> = {
  'lower case': 'toLowerCase()',
  'upper case': 'toUpperCase()',
  'spaces as hyphens': String.raw`replace(/\s+/g, '-')`,
  'spaces as underscores': String.raw`replace(/\s+/g, '_')`,
  'without spaces': String.raw`replace(/\s+/g, '')`,
  'without punctuation': String.raw`replace(/[^\p{L}\p{N}]/gu, '')`,
  'slug with accents': String.raw`toLowerCase().match(/[\p{L}\p{N}]+/gu).join('-')`,
  'ASCII slug': `toLowerCase().match(/[a-z0-9]+/g).join('-')`,
  'ASCII snake case': `toLowerCase().match(/[a-z0-9]+/g).join('_')`,
  'first word': String.raw`trim().split(/\s+/).at(0)`,
  'last word': String.raw`trim().split(/\s+/).at(-1)`,
  'file name': String.raw`split(/[/\\]/).at(-1)`,
};

export const pageOf = ({ tab }: Pick<TraceStep, 'tab'>): string => (tab ? `tab${tab + 1}` : 'page');

/** With an empty line between them. */
export function joined(paragraphs: string[][]): string[] {
  return paragraphs.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
}

const block = (head: string, lines: string[]): string[] => [`${head} {`, ...indented(lines), '}'];

/** Wraps each run of paragraphs that have one key, other than `undefined`, in a block. */
function grouped(
  paragraphs: Paragraph[],
  keyOf: (step: TraceStep) => unknown,
  headOf: (step: TraceStep) => string,
): Paragraph[] {
  const keyAt = (at: number): string | undefined => paragraphs[at]?.step && JSON.stringify(keyOf(paragraphs[at].step));
  return paragraphs.flatMap((paragraph, at) => {
    if (!paragraph.step || keyAt(at) === undefined) return paragraph;
    if (keyAt(at - 1) === keyAt(at)) return [];
    const end = paragraphs.findIndex((_, later) => later > at && keyAt(later) !== keyAt(at));
    const run = paragraphs.slice(at, end < 0 ? undefined : end).map(({ lines }) => lines);
    return { ...paragraph, lines: block(headOf(paragraph.step), joined(run)) };
  });
}

export class ProgramPrinter {
  readonly #context: ExportContext;
  readonly #preamble: Preamble;

  constructor(context: ExportContext, preamble: Preamble) {
    this.#context = context;
    this.#preamble = preamble;
  }

  inBlocks(paragraphs: Paragraph[]): string[][] {
    const asked = grouped(
      paragraphs,
      ({ ifAsked, each }) => ifAsked && [each?.loop],
      (step) => `if (${this.#isAsked(step)})`,
    );
    const conditional = grouped(
      asked,
      ({ when, each }) => when && [when, each?.loop],
      ({ when = [] }) => `if (${this.test(when)})`,
    );
    const loopOf = ({ each: { of: [list = ''] = [], from = 1 } = { loop: 0, of: [] } }: TraceStep): string =>
      `for (let at = ${from - 1}; at < ${this.#list(list)}.length; at++)`;
    return grouped(conditional, ({ each }) => (each?.over ? undefined : each?.loop), loopOf).map(({ lines }) => lines);
  }

  test(conditions: Condition[]): string {
    if (conditions.length > 1)
      this.#context.warn('follows the first of several conditions that a further demonstration would tell apart');
    const [{ name, is }] = conditions as [Condition];
    return `${is ? '' : '!'}${this.#preamble.call('isSet', this.#value(name))}`;
  }

  /** For a step outside a loop that takes all of a list's items. */
  wholeList({ values = [], each }: TraceStep): string | undefined {
    const [only = ''] = values;
    const item =
      values.length === 1 && !each && isLonePlaceholder(only) ? itemOf(placeholdersIn(only)[0] ?? '') : undefined;
    return item?.number === CURRENT ? this.#list(item.list) : undefined;
  }

  branches({ at, variable: name }: Fork, own: string[], other: string[]): string[] {
    const { trace } = this.#context;
    const page = pageOf(trace.steps[at] ?? trace.end);
    const [present, absent] = isForPresent(trace, { at, variable: name }) ? [own, other] : [other, own];
    const test = `await ${this.#preamble.call('appears', this.#preamble.call('listed', page, this.#value(name)))}`;
    if (present.length === 0) return block(`if (!(${test}))`, absent);
    return absent.length === 0
      ? block(`if (${test})`, present)
      : [`if (${test}) {`, ...indented(present), ...block('} else', absent)];
  }

  /** The lines of a step, which a search repeats. `later` are the steps after it. */
  repeated(page: string, { until, target }: TraceStep, later: TraceStep[], lines: string[]): string[] {
    const goal = later.find((step) => !step.until && !step.optional);
    if (!until || !goal) return lines;
    if (until === 'end') throw new UnsupportedStep('turns the pages of a list that only Engram can gather');
    const sought = namingParams([goal]).map((name) => `${page}.getByText(${this.#value(name)}, { exact: true })`);
    const isNeeded =
      until === 'shown'
        ? `!(await ${this.#preamble.call('appears', sought[0] ?? '')})`
        : `(await ${this.#monthsUntil(page, goal.derives ?? [])}) ${until === 'later' ? '>' : '<'} 0`;
    const call = this.#preamble.call('repeat', `async () => ${isNeeded}`, 'async () => {');
    const number = variable(NEXT_PAGE);
    const counting = target?.name === placeholder(NEXT_PAGE) ? [`${number} = String(Number(${number} ?? 1) + 1);`] : [];
    return [`await ${call.slice(0, -1)}`, ...indented([...counting, ...lines]), '});'];
  }

  derivations(page: string, { derives = [] }: TraceStep): string[] {
    const values = derives.filter(
      ({ name }, at) =>
        !isMonth(name) && !this.#context.hasValue(name) && derives.findIndex((each) => each.name === name) === at,
    );
    const isCalendar = derives.some(({ name }) => isMonth(name));
    return [
      ...(isCalendar
        ? [`if (await ${this.#monthsUntil(page, derives)}) throw new Error('The calendar shows another month');`]
        : []),
      ...values.flatMap(({ name }) => {
        const sources = derives.flatMap((each) => (each.name === name ? each.source : []));
        const [code] = sources.flatMap((source) => this.#read(page, source) ?? []);
        const isSameValue = (other: Derivation): boolean =>
          other.name === name && this.#read(page, other.source) !== undefined;
        // Another step's screen shows the value too.
        if (!code && this.#context.trace.steps.some((other) => other.derives?.some(isSameValue))) return [];
        if (!code)
          throw new UnsupportedStep(`takes ${sourceInWords(sources[0] as Source)}, which only Engram can work out`);
        return `${variable(name)} = ${code};`;
      }),
    ];
  }

  #value(name: string): string {
    return expression(this.#context.pieces(placeholder(name)));
  }

  #list(name: string): string {
    this.#context.unfilled.add(itemName(name, CURRENT));
    return variable(name);
  }

  #isAsked(step: TraceStep): string {
    const { role = '', name = '' } = step.target ?? {};
    const [page, text] = [pageOf(step), expression(this.#context.pieces(name))];
    const element =
      step.action === 'fill'
        ? `${page}.getByLabel(${text}).or(${page}.getByPlaceholder(${text}))`
        : role === 'text'
          ? `${page}.getByText(${text})`
          : `${page}.getByRole(${string(role)}, { name: ${text} })`;
    return `await ${this.#preamble.call('appears', element)}`;
  }

  #monthsUntil(page: string, derives: Derivation[]): string {
    const [date] = derives.flatMap(({ name, source }) =>
      isMonth(name) && source.from === 'variable' && source.as === 'yyyy-MM' ? source.name : [],
    );
    if (date === undefined)
      throw new UnsupportedStep('needs the month of a calendar that shows it apart from its year');
    return this.#preamble.call('monthsUntil', page, this.#value(date));
  }

  #read(page: string, source: Source): string | undefined {
    if (source.from === 'variable')
      return source.joinedBy === undefined
        ? this.#transformed(this.#value(source.name), source.as)
        : `${this.#list(source.name)}.join(${string(source.joinedBy)})`;
    if (source.from !== 'page' || source.around) return undefined;
    const { kind, record, caption, holds, as } = source;
    const textOf = (element: string): string | undefined =>
      this.#transformed(`(await ${element}.innerText()).trim()`, as);
    if (kind === 'option') return textOf(`${page}.getByRole('option').first()`);
    if (kind === 'link' && holds) return textOf(`${page}.getByRole('link', { name: ${this.#value(holds)} })`);
    if (caption === undefined || typeof record === 'string' || kind === 'attribute') return undefined;
    if (record) {
      const row = `${page}.getByRole('row').filter({ has: ${this.#preamble.call('showing', page, this.#value(record.of))} })`;
      const place = this.#preamble.call('cellIn', row, string(caption));
      return textOf(`(await ${place})`);
    }
    const read =
      kind === 'value'
        ? `${page}.getByLabel(${string(caption)}, { exact: true }).inputValue()`
        : this.#preamble.call('labelled', page, string(caption));
    return this.#transformed(as ? `(await ${read})` : `await ${read}`, as);
  }

  #transformed(code: string, as: string | undefined): string | undefined {
    if (as === undefined) return code;
    if (as === 'slug' || as === 'snake case')
      return this.#preamble.call('slug', code, string(as === 'slug' ? '-' : '_'));
    if (as === 'URL-encoded') return `encodeURIComponent(${code})`;
    if (isDatePattern(as) && !as.includes('do')) return this.#preamble.call('dateAs', code, string(as));
    return Object.hasOwn(METHODS, as) ? `${code}.${METHODS[as]}` : undefined;
  }
}
