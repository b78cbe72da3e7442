// A task as a Playwright script that needs nothing of Engram.
import { isLonePlaceholder, placeholdersIn } from '@engram/base';
import { type StoredTask, type TraceStep, writes } from '../../trace/trace.js';
import { type Exported, type ExportRequest, Outgoing } from '../outgoing.js';
import { UnsupportedStep, warningInWords } from '../warnings.js';
import { Locators } from './locators.js';
import { FUNCTIONS, type FunctionName } from './preamble.js';
import { comment, expression, string } from './source.js';

const POINTER: Record<string, string> = {
  click: 'click()',
  doubleClick: 'dblclick()',
  rightClick: "click({ button: 'right' })",
  hover: 'hover()',
  check: 'check()',
  uncheck: 'uncheck()',
};
const WHEEL: Record<string, string> = {
  up: '0, -600',
  top: '0, -1e6',
  bottom: '0, 1e6',
  left: '-600, 0',
  right: '600, 0',
};
const KEYS: Record<string, string> = {
  ctrl: 'Control',
  cmd: 'Meta',
  esc: 'Escape',
  return: 'Enter',
  del: 'Delete',
  mod: 'ControlOrMeta',
};

function chord(keys: string): string {
  const spelt = (key: string): string =>
    KEYS[key.toLowerCase()] ??
    (key.length > 1
      ? key.replace(/^(?:up|down|left|right)$/i, 'Arrow $&').replace(/(?:^| )(\w)/g, (_, first) => first.toUpperCase())
      : key);
  return keys.replace(/[a-z][a-z ]*/gi, spelt);
}

class Script {
  readonly #outgoing: Outgoing;
  readonly #locators: Locators;
  readonly #tabs = new Set(['page']);

  constructor(outgoing: Outgoing) {
    this.#outgoing = outgoing;
    this.#locators = new Locators(outgoing);
  }

  get functions(): string[] {
    return Object.entries(FUNCTIONS).flatMap(([name, source]) =>
      this.#locators.called.has(name as FunctionName) ? source : [],
    );
  }

  /** A paragraph for each step. */
  body(): string[][] {
    const { start } = this.#outgoing;
    const steps = this.#outgoing.write(
      (step, what) => [[comment(what), ...this.#step(step)]],
      (why, stops) => {
        this.#locators.takeDeclarations();
        return [
          [
            comment(`Not exported. ${warningInWords(why)}`),
            ...(stops ? [`throw new Error('Step ${why.step} must be written by hand.');`] : []),
          ],
        ];
      },
    );
    return [start === undefined ? [] : [`await page.goto(${this.#address(start)});`], ...steps, this.#end()];
  }

  #address(template: string): string {
    const isWhole = isLonePlaceholder(template);
    const whole = template.startsWith('/') ? this.#outgoing.home + template : template;
    return expression(this.#outgoing.pieces(whole, isWhole ? String : encodeURIComponent), 'encodeURIComponent');
  }

  #step(step: TraceStep): string[] {
    const { tab, optional, effects = {} } = step;
    const locators = this.#locators;
    const page = tab ? `tab${tab + 1}` : 'page';
    const act = this.#action(page, step);
    const opening = this.#tabs.has(page) ? [] : [`const ${page} = await ${this.#newTab(tab)};`];
    const answers = (effects.dialogs ?? []).map(
      ({ question, accepted, text }) =>
        `[${locators.text(question)}, ${text === undefined ? accepted : locators.text(text)}]`,
    );
    this.#tabs.add(page);
    const write = effects.requests?.find(({ needed, refused, method }) => needed && !refused && method !== 'GET');
    let last = act.pop() as string;
    if (effects.download) last = locators.call('downloading', page, `() => ${last}`);
    else if (write && !optional) last = locators.call('saving', page, string(write.method), `() => ${last}`);
    const lines = [...locators.takeDeclarations(), ...[...act, last].map((each) => `await ${each};`)];
    return [
      ...opening,
      ...(answers.length > 0 ? [`${locators.call('answer', page, ...answers)};`] : []),
      ...(optional
        ? ['try {', ...lines.map((line) => `  ${line}`), '} catch {', '  // The page does not always need this.', '}']
        : lines),
      ...(effects.address && writes(step) && !optional ? this.#arrival(page, effects.address) : []),
    ];
  }

  #newTab(tab: number | undefined): string {
    const isPopup = tab && this.#outgoing.trace.popups?.[tab];
    return isPopup ? this.#locators.call('popup', ...this.#tabs) : 'page.context().newPage()';
  }

  #arrival(page: string, pattern: string): string[] {
    const path = pattern.replace(/^@[^/]*/, '').replace(/\{\{[^{}]+\}\}/g, '*');
    return /^(?:\/|$)/.test(path) ? [`await ${this.#locators.call('arrival', page, string(path))};`] : [];
  }

  /** The calls to await. */
  #action(page: string, step: TraceStep): string[] {
    const { action, target, to, values = [], optional } = step;
    const [value = ''] = values;
    const locators = this.#locators;
    if (action === 'goto') return [`${page}.goto(${this.#address(value)})`];
    if (action === 'reload') return [`${page}.reload()`];
    const element = target && locators.for(page, target);
    const texts = (): string =>
      values.length === 1 ? locators.text(value) : `[${values.map((each) => locators.text(each)).join(', ')}]`;
    if (action === 'press')
      return [
        `${element ?? `${page}.keyboard`}.press(${placeholdersIn(value).length > 0 ? texts() : string(chord(value))})`,
      ];
    if (action === 'scroll') {
      if (element && value === 'into view') return [`${element}.scrollIntoViewIfNeeded()`];
      return [
        ...(element ? [`${element}.hover()`] : []),
        `${page}.mouse.wheel(${WHEEL[value.split(' ')[0] ?? ''] ?? '0, 600'})`,
      ];
    }
    if (!element || !target) throw new UnsupportedStep('has no element');
    if (action === 'fill') return this.#fill(element, step);
    if (action === 'drag' && to) return [`${element}.dragTo(${locators.for(page, to)})`];
    if (action === 'select') {
      if (target.look?.tag === 'select' || !target.look) return [`${element}.selectOption(${texts()})`];
      const option = (each: string): string =>
        locators.for(page, { role: 'option', name: each, owners: [], frames: target.frames });
      return [`${element}.click()`, ...values.map((each) => `${option(each)}.click()`)];
    }
    if (action === 'upload') {
      if (target.role === 'file') return [`${element}.setInputFiles(${texts()})`];
      return [
        `Promise.all([${page}.waitForEvent('filechooser').then((chooser) => chooser.setFiles(${texts()})), ${element}.click()])`,
      ];
    }
    const call = POINTER[action];
    if (!call) throw new UnsupportedStep('has nowhere to end');
    return [`${element}.${optional ? call.replace('()', '({ timeout: 2000 })') : call}`];
  }

  #fill(element: string, { values: [value = ''] = [], slice, adds, byKey }: TraceStep): string[] {
    const whole = this.#locators.text(value);
    const text = slice ? `${whole}.replace(/[\\s/.-]/g, '').slice(${slice.join(', ')})` : whole;
    if (adds)
      return [
        `${element}.press('ControlOrMeta+${adds === 'before' ? 'Home' : 'End'}')`,
        `${element}.pressSequentially(${text})`,
      ];
    return byKey ? [`${element}.clear()`, `${element}.pressSequentially(${text})`] : [`${element}.fill(${text})`];
  }

  #end(): string[] {
    const { tab, expect = {} } = this.#outgoing.trace.end;
    const page = tab && this.#tabs.has(`tab${tab + 1}`) ? `tab${tab + 1}` : 'page';
    const isKnown = (template: string | undefined): template is string =>
      Boolean(template) && !template?.includes('{{@');
    const { url, text } = expect;
    return [
      ...(isKnown(url)
        ? [
            `await ${page}.waitForURL(({ href }) => ${this.#locators.text(url)}.split('*').every((part) => href.includes(part)));`,
          ]
        : []),
      ...(isKnown(text) ? [`await ${this.#locators.call('shown', page, this.#locators.text(text))};`] : []),
    ];
  }
}

function main(plain: string[], secrets: string[]): string {
  const names = [...plain, ...secrets];
  const reading = [
    'const vars = Object.fromEntries(process.argv.slice(2).map((each) => each.split(/=(.*)/s)));',
    ...secrets.map((name) => `vars[${string(name)}] = process.env[${string(name)}];`),
    `const missing = [${names.map(string).join(', ')}].filter((name) => typeof vars[name] !== 'string');`,
    "if (missing.length > 0) throw new Error('No value for ' + missing.join(', '));",
    '',
  ];
  return [
    ...(names.length > 0 ? reading : []),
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

export function taskToPlaywright(task: StoredTask, request: ExportRequest = {}): Exported {
  const outgoing = new Outgoing(task, request);
  const script = new Script(outgoing);
  const paragraphs = script.body().filter((lines) => lines.length > 0);
  const asked = [...outgoing.asked];
  const [plain, secrets] = [
    asked.filter((name) => !outgoing.isSecret(name)),
    asked.filter((name) => outgoing.isSecret(name)),
  ];
  const usage = [...secrets.map((name) => `${name}=…`), 'node THIS.mjs', ...plain.map((name) => `${name}=…`)];
  const body = paragraphs.map((lines) => lines.map((line) => `  ${line}`).join('\n')).join('\n\n');
  const parts = [
    [
      comment(`The task "${task.task}", exported from Engram. Run it with:`),
      comment(`  ${usage.join(' ')}`),
      "import { chromium } from 'playwright-core';",
    ].join('\n'),
    `async function run(page${asked.length > 0 ? ', vars' : ''}) {\n${body}\n}`,
    ...script.functions,
    main(plain, secrets),
  ];
  return { text: `${parts.join('\n\n')}\n`, remarks: outgoing.remarks, complete: outgoing.complete };
}
