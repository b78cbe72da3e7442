// A task as a Playwright script that needs nothing of Engram.
import { isLonePlaceholder, placeholdersIn } from '@engram/base';
import { ACTION_SPECS, type Action, type Spot, type Target } from '@engram/protocol';
import { givenName, listsIn } from '../../program/lists.js';
import { type StoredTask, type Trace, type TraceStep, writes } from '../../trace/trace.js';
import { ExportContext, type ExportResult, type ScriptExportOptions } from '../export-context.js';
import { keyNamesOf } from '../keys.js';
import { exportableLocator } from '../locators.js';
import { positionOf } from '../spots.js';
import { UnsupportedStep, warningInWords } from '../warnings.js';
import { Preamble } from './preamble.js';
import { LocatorPrinter } from './print-locator.js';
import { joined, type Paragraph, ProgramPrinter, pageOf } from './print-program.js';
import { comment, expression, indented, string, variable } from './source.js';

const WHEEL_DELTAS: Record<string, string> = {
  up: '0, -600',
  top: '0, -1e6',
  bottom: '0, 1e6',
  left: '-600, 0',
  right: '600, 0',
};

/** The method call for an action that needs only its element. */
function pointerCall(action: Action, { optional, values: held }: TraceStep, position: string | undefined): string {
  const { click } = ACTION_SPECS[action];
  // Playwright's methods for these have the actions' names.
  if (!click && action !== 'hover' && action !== 'check' && action !== 'uncheck')
    throw new UnsupportedStep('has no counterpart in a script');
  const { button = 'left', count = 1 } = click ?? {};
  const options = [
    button !== 'left' && `button: ${string(button)}`,
    held && `modifiers: [${held.map(string).join(', ')}]`,
    count > 2 && `clickCount: ${count}`,
    position && `position: ${position}`,
    optional && 'timeout: 2000',
  ].filter(Boolean);
  const method = count === 2 ? 'dblclick' : click ? 'click' : action;
  return `${method}(${options.length > 0 ? `{ ${options.join(', ')} }` : ''})`;
}

class Script {
  readonly #context: ExportContext;
  readonly #preamble: Preamble;
  readonly #locators: LocatorPrinter;
  readonly #program: ProgramPrinter;
  readonly #tabs = new Set(['page']);

  constructor(context: ExportContext, preamble: Preamble) {
    this.#context = context;
    this.#preamble = preamble;
    this.#locators = new LocatorPrinter(context, preamble);
    this.#program = new ProgramPrinter(context, preamble);
  }

  /** A paragraph for each step, loop or branch. */
  body(): string[][] {
    const { start, trace, forks } = this.#context;
    const opening = start === undefined ? [] : [`await page.goto(${this.#url(start)});`];
    const [fork, ...others] = forks;
    if (!fork) return [opening, ...this.#stretch({}), this.#expectations(trace)];
    const rest = (branch: Trace): string[] =>
      joined([...this.#stretch({ trace: branch, from: fork.at }), this.#expectations(branch)]);
    const [shared, own, other] = [this.#stretch({ to: fork.at }), rest(trace), rest(fork.branch)];
    if (others.length > 0) this.#context.warn('is in a task with more than two branches, of which two are written');
    return [opening, ...shared, this.#program.branches(fork, own, other)];
  }

  #stretch(part: { trace?: Trace; from?: number; to?: number }): string[][] {
    const paragraphs = this.#context.writeSteps<Paragraph>(
      (step, what, later) => {
        const page = pageOf(step);
        const derivations = this.#program.derivations(page, step);
        const lines = this.#program.repeated(page, step, later, this.#step(step));
        return [{ step, lines: [comment(what), ...derivations, ...lines] }];
      },
      (why, stops, step) => {
        this.#locators.takeDeclarations();
        const stop = stops ? [`throw new Error('Step ${why.step} must be written by hand.');`] : [];
        return [{ step, lines: [comment(`Not exported. ${warningInWords(why)}`), ...stop] }];
      },
      part,
    );
    return this.#program.inBlocks(paragraphs);
  }

  #text(template: string): string {
    return expression(this.#context.pieces(template));
  }

  #locator(page: string, target: Target): string {
    return this.#locators.print(page, exportableLocator(target));
  }

  #url(template: string): string {
    const isWhole = isLonePlaceholder(template);
    const whole = template.startsWith('/') ? this.#context.origin + template : template;
    return expression(this.#context.pieces(whole, isWhole ? String : encodeURIComponent), 'encodeURIComponent');
  }

  #step(step: TraceStep): string[] {
    const { tab, optional, effects = {} } = step;
    const page = pageOf(step);
    const act = this.#action(page, step);
    const opening = this.#tabs.has(page) ? [] : [`const ${page} = await ${this.#newTab(tab)};`];
    const answers = (effects.dialogs ?? []).map(
      ({ question, accepted, text }) =>
        `[${this.#text(question)}, ${text === undefined ? accepted : this.#text(text)}]`,
    );
    this.#tabs.add(page);
    const write = effects.requests?.find(({ needed, refused, method }) => needed && !refused && method !== 'GET');
    let last = act.pop() as string;
    if (effects.download) last = this.#preamble.call('downloading', page, `() => ${last}`);
    else if (write && !optional) last = this.#preamble.call('saving', page, string(write.method), `() => ${last}`);
    const lines = [...this.#locators.takeDeclarations(), ...[...act, last].map((each) => `await ${each};`)];
    return [
      ...opening,
      ...(answers.length > 0 ? [`${this.#preamble.call('answer', page, ...answers)};`] : []),
      ...(optional
        ? ['try {', ...lines.map((line) => `  ${line}`), '} catch {', '  // The page does not always need this.', '}']
        : lines),
      ...(effects.address && writes(step) && !optional ? this.#waitForPath(page, effects.address) : []),
    ];
  }

  #newTab(tab: number | undefined): string {
    const isPopup = tab && this.#context.trace.popups?.[tab];
    return isPopup ? this.#preamble.call('popup', ...this.#tabs) : 'page.context().newPage()';
  }

  #waitForPath(page: string, pattern: string): string[] {
    const path = pattern.replace(/^@[^/]*/, '').replace(/\{\{[^{}]+\}\}/g, '*');
    return /^(?:\/|$)/.test(path) ? [`await ${this.#preamble.call('arrival', page, string(path))};`] : [];
  }

  /** The calls to await. */
  #action(page: string, step: TraceStep): string[] {
    const { action, target, to, values = [] } = step;
    const [value = ''] = values;
    if (action === 'goto') return [`${page}.goto(${this.#url(value)})`];
    if (action === 'reload') return [`${page}.reload()`];
    // In a loop, the row that was just added is another in each round.
    const isNewRow = step.each && target?.series?.added === 0;
    const element =
      target &&
      (isNewRow ? `${this.#locator(page, { ...target, twin: undefined })}.last()` : this.#locator(page, target));
    const texts = (): string =>
      this.#program.wholeList(step) ??
      (values.length === 1 ? this.#text(value) : `[${values.map((each) => this.#text(each)).join(', ')}]`);
    const destination = to && this.#locator(page, to);
    const [from, end] = [this.#position(element, step.spot), this.#position(destination, step.toSpot)];
    if (action === 'press') {
      const chord = placeholdersIn(value).length > 0 ? texts() : string(keyNamesOf(value).join('+'));
      return [`${element ?? `${page}.keyboard`}.press(${chord})`];
    }
    if (action === 'scroll') {
      if (element && value === 'into view') return [`${element}.scrollIntoViewIfNeeded()`];
      return [
        ...(element ? [`${element}.hover()`] : []),
        `${page}.mouse.wheel(${WHEEL_DELTAS[value.split(' ')[0] ?? ''] ?? '0, 600'})`,
      ];
    }
    if (!element || !target) throw new UnsupportedStep('has no element');
    if (action === 'fill') return this.#fill(element, step);
    if (action === 'drag' && !to) throw new UnsupportedStep('has nowhere to end');
    if (action === 'drag' && to) {
      const options = [from && `sourcePosition: ${from}`, end && `targetPosition: ${end}`].filter(Boolean).join(', ');
      return [`${element}.dragTo(${destination}${options && `, { ${options} }`})`];
    }
    if (action === 'select') {
      if (target.look?.tag === 'select' || !target.look) return [`${element}.selectOption(${texts()})`];
      const option = (each: string): string =>
        this.#locator(page, { role: 'option', name: each, owners: [], frames: target.frames });
      return [`${element}.click()`, ...values.map((each) => `${option(each)}.click()`)];
    }
    if (action === 'upload') {
      if (target.role === 'file') return [`${element}.setInputFiles(${texts()})`];
      return [
        `Promise.all([${page}.waitForEvent('filechooser').then((chooser) => chooser.setFiles(${texts()})), ${element}.click()])`,
      ];
    }
    if (step.checkedIf) return [`${element}.setChecked(${this.#program.test(step.checkedIf)})`];
    return [`${element}.${pointerCall(action, step, from)}`];
  }

  #position(element: string | undefined, spot: Spot | undefined): string | undefined {
    const position = positionOf(this.#context, spot);
    return (
      position && element && `await ${this.#preamble.call('positionIn', element, `${position.x}`, `${position.y}`)}`
    );
  }

  #fill(element: string, { values: [value = ''] = [], slice, adds, onEmpty, byKey }: TraceStep): string[] {
    if (onEmpty !== undefined && onEmpty !== value)
      this.#context.warn('adds the same text to an empty field, where Engram types another');
    const whole = this.#text(value);
    const text = slice ? `${whole}.replace(/[\\s/.-]/g, '').slice(${slice.join(', ')})` : whole;
    if (adds)
      return [
        `${element}.press('ControlOrMeta+${adds === 'before' ? 'Home' : 'End'}')`,
        `${element}.pressSequentially(${text})`,
      ];
    return byKey ? [`${element}.clear()`, `${element}.pressSequentially(${text})`] : [`${element}.fill(${text})`];
  }

  #expectations({ end: { tab, expect = {} } }: Trace): string[] {
    const page = tab && this.#tabs.has(`tab${tab + 1}`) ? `tab${tab + 1}` : 'page';
    const isKnown = (template: string | undefined): template is string =>
      Boolean(template) && !/\{\{[@\d]/.test(template ?? '');
    const { url, text } = expect;
    const lines: string[] = [];
    if (isKnown(url))
      lines.push(
        `await ${page}.waitForURL(({ href }) => ${this.#text(url)}.split('*').every((part) => href.includes(part)));`,
      );
    if (isKnown(text)) lines.push(`await ${this.#preamble.call('shown', page, this.#text(text))};`);
    return lines;
  }
}

/** The script's top level: it reads the variables, and runs the task in a new browser. */
function main(plain: string[], lists: string[], secrets: string[]): string {
  const names = [...plain, ...lists, ...secrets];
  const readVariables = [
    'const given = process.argv.slice(2).map((each) => each.split(/=(.*)/s));',
    'const vars = Object.fromEntries(given);',
    ...lists.map(
      (name) =>
        `if (${string(`${name}[]`)} in vars) ${variable(name)} = given.flatMap(([key, item]) => (key === ${string(`${name}[]`)} && item) || []);`,
    ),
    ...secrets.map((name) => `vars[${string(name)}] = process.env[${string(name)}];`),
    `const missing = [${names.map(string).join(', ')}].filter((name) => !Object.hasOwn(vars, name) || vars[name] === undefined);`,
    "if (missing.length > 0) throw new Error('No value for ' + missing.join(', '));",
    '',
  ];
  return [
    ...(names.length > 0 ? readVariables : []),
    '// Without ENGRAM_BROWSER, this takes the browser that Playwright installed.',
    'const browser = await chromium.launch({ executablePath: process.env.ENGRAM_BROWSER });',
    'try {',
    '  const context = await browser.newContext();',
    `  await run(await context.newPage()${names.length > 0 ? ', vars' : ''});`,
    '} finally {',
    '  await browser.close();',
    '}',
  ].join('\n');
}

export function taskToPlaywright(task: StoredTask, options: ScriptExportOptions = {}): ExportResult {
  const context = new ExportContext(task, options);
  const preamble = new Preamble();
  const paragraphs = new Script(context, preamble).body();
  const lists = listsIn([...context.unfilled]);
  const names = [...new Set([...context.unfilled].map(givenName))];
  const secrets = names.filter((name) => context.isSecret(name));
  const plain = names.filter((name) => !secrets.includes(name) && !lists.includes(name));
  const usage = [
    ...secrets.map((name) => `${name}=…`),
    'node THIS.mjs',
    ...plain.map((name) => `${name}=…`),
    ...lists.map((name) => `'${name}[]=…'`),
  ];
  const derives = paragraphs.flat().some((line) => /^\s*derived\b/.test(line));
  const body = indented(joined([derives ? ['const derived = {};'] : [], ...paragraphs])).join('\n');
  const parts = [
    [
      comment(`The task "${task.task}", exported from Engram. Run it with:`),
      comment(`  ${usage.join(' ')}`),
      "import { chromium } from 'playwright-core';",
    ].join('\n'),
    `async function run(page${names.length > 0 ? ', vars' : ''}) {\n${body}\n}`,
    ...preamble.functions,
    main(plain, lists, secrets),
  ];
  return context.result(parts.join('\n\n'));
}
