// An instruction as a template and its parameters, so that `type 'alice' …` and `type 'bob' …` are one thing.
import {
  EngramConfigError,
  fill,
  fillForTyping,
  invalidArgument,
  isLonePlaceholder,
  isSecret,
  memoised,
  placeholder,
  placeholdersIn,
  plainText,
  Redactor,
  reveal,
  secret,
  type Variable,
  type Variables,
} from '@engram/base';

export interface Instruction {
  /** Quoted strings are `{{1}}`, `{{2}}` and so on. Variables keep their names. */
  template: string;
  params: Variables;
}

/** A quote opens after a space and closes before one, so the apostrophes of `Alice's` and `'O'Brien'` are text. */
const QUOTED =
  /(?<![\p{Script=Latin}\p{N}])(?:['‘]((?:\\'|[\s\S])*?)['’]|["“„]((?:\\"|[\s\S])*?)["”“]|`([^`]*)`)(?![\p{Script=Latin}\p{N}])|«\s*([^»]*?)\s*»|「([^」]*)」/gu;
/** A stretch of the instruction's own words, by which a value is remembered without being stored. */
const SPAN = /^@(\d+):(\d+)$/;

function checkVariables(text: string, variables: Variables): void {
  // Stagehand's form would be typed as it stands.
  for (const [written, name = ''] of text.includes('%') ? text.matchAll(/%(\w+)%/g) : []) {
    if (Object.hasOwn(variables, name) && !placeholdersIn(text).includes(name))
      throw invalidArgument(
        `${written} is not a placeholder`,
        `Write it as ${placeholder(name)}. To type it as it stands, pass it as a variable's value.`,
      );
  }
  for (const name of placeholdersIn(text)) {
    const value: unknown = Object.hasOwn(variables, name) ? variables[name] : undefined;
    if (/^[\d@]/.test(name)) throw invalidArgument(`"${name}" cannot name a variable`, 'Start the name with a letter.');
    if (value === undefined || value === null) {
      const given = Object.keys(variables).filter((key) => variables[key] !== undefined && variables[key] !== null);
      throw new EngramConfigError('missing_variable', `the variable "${name}" has no value`, {
        seen: given.length > 0 ? [`The variables given are ${given.join(', ')}.`] : [],
        remedy: `Nothing was done. Pass it as { variables: { ${name}: … } }.`,
        facts: { variable: name },
      });
    }
    if (typeof value === 'object' && !isSecret(value))
      throw invalidArgument(
        `the variable "${name}" is an object`,
        'Pass a string, a number, a secret(), or a function that returns one.',
      );
  }
}

/** The value of quoted text, which may itself hold variables. */
function quotedValue(text: string, variables: Variables): Variable {
  if (placeholdersIn(text).every((name) => plainText(variables[name]) !== undefined))
    return fill(text, (name) => plainText(variables[name]) ?? '');
  return async () => {
    const filled = await fillForTyping(text, variables, new Redactor());
    return filled.secret ? secret(filled.text) : filled.text;
  };
}

/** An instruction's template, the texts that it quoted, and the names of the template's placeholders. */
const takeApart = memoised((text): { template: string; quoted: string[]; names: string[] } => {
  const quoted: string[] = [];
  const lifted = text.replace(QUOTED, (_, ...groups: unknown[]) => {
    const inner = (groups.slice(0, 5).find((group) => group !== undefined) as string).replace(/\\(['"])/g, '$1');
    if (isLonePlaceholder(inner) && placeholdersIn(inner).length === 1) return inner;
    return placeholder(String(quoted.push(inner)));
  });
  if (/\{\{|\}\}/.test(fill(lifted.replaceAll('{{{{', ''), () => '')))
    throw invalidArgument(
      'the instruction has a broken {{placeholder}}',
      'Write it as {{name}}, with no spaces in the name.',
    );
  const template = lifted
    .replace(/\{\{\s*([^{}\s]+)\s*\}\}/g, '{{$1}}')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=[\p{L}}]{2})\.$/u, '');
  return { template, quoted, names: placeholdersIn(lifted) };
});

export function readInstruction(text: string, variables: Variables, redactor: Redactor): Instruction {
  if (typeof text !== 'string' || text.trim() === '')
    throw invalidArgument(
      'the instruction is empty, or is not a string',
      "Put it in words, as the first argument: act('click Sign in'), observe('sign in'), extract('the price', schema).",
    );
  for (const value of Object.values(variables)) {
    const source = isSecret(value) && reveal(value);
    if (typeof source === 'string') redactor.add(source);
  }
  checkVariables(text, variables);

  const { template, quoted, names } = takeApart(text);
  const params: Record<string, Variable> = Object.create(null);
  for (const [index, inner] of quoted.entries()) params[index + 1] = quotedValue(inner, variables);
  for (const name of names) params[name] ??= variables[name] as Variable;
  return { template, params };
}

/** An instruction as memory shows it, whatever its variables are. */
export function templateOf(text: string): string {
  const variables = Object.fromEntries(placeholdersIn(text).map((name) => [name, '']));
  return /\{\{[\d@]/.test(text) ? text : readInstruction(text, variables, new Redactor()).template;
}

export function spanOf(start: number, end: number): string {
  return placeholder(`@${start}:${end}`);
}

function spansIn(templates: readonly string[]): { name: string; start: number; end: number }[] {
  return templates.flatMap(placeholdersIn).flatMap((name) => {
    const match = SPAN.exec(name);
    return match ? { name, start: Number(match[1]), end: Number(match[2]) } : [];
  });
}

/** The parameters, with the stretches of the instruction that `templates` refer to. */
export function variablesFor({ template, params }: Instruction, templates: readonly string[]): Variables {
  const spans = spansIn(templates).map(({ name, start, end }) => [name, template.slice(start, end)]);
  return spans.length > 0 ? { ...params, ...Object.fromEntries(spans) } : params;
}

/** The template as it may be stored: without the stretches that `templates` type. */
export function withoutSpans(template: string, templates: readonly string[]): string {
  const spans = spansIn(templates);
  if (spans.length === 0) return template;
  return template
    .replace(/./gs, (character, index: number) =>
      spans.some(({ start, end }) => index >= start && index < end) ? '\0' : character,
    )
    .replace(/\0+/g, '…');
}

/** Fills a template that names something on the page. Secrets enter a page only by being typed. */
export function naming(template: string, { params }: Instruction): string {
  return fill(template, (name) => {
    const text = plainText(params[name]);
    if (text !== undefined) return text;
    throw invalidArgument(
      `${placeholder(name)} is a secret or a function, and so can be typed but cannot name an element`,
      'Pass a plain string for anything that names an element or a row.',
      { variable: name },
    );
  });
}
