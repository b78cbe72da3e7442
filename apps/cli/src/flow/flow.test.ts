import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EngramError, secret, type Variables } from '@engram/base';
import { describe, expect, it } from 'vitest';
import { emptyFolder } from '../../test/binary.js';
import { CONDITION_KEYS, FLOW_KEYS, type Flow, parseFlow, STEP_KEYS } from './flow.js';
import { readText } from './read-text.js';
import { FlowValues } from './values.js';

const HEAD = 'url: https://shop.example/a\nsteps:\n';
const EXTRACT = '  - extract: it\n    schema: { type: object, properties: { id: { type: string } } }\n';
const FLOW = `name: Café\n${HEAD}  - act: click Pay\n  - expect: Paid\n`;

/** One task is remembered. */
async function taskNamed(name) {
  if (name !== 'refund') throw new EngramError('not_remembered', `${name} is not remembered`, { remedy: '' });
  return {
    requirements: () => ({ required: [{ name: 'order' }], declared: ['order', 'note'], extracts: ['receipt'] }),
  };
}

async function read(content: string | Buffer, variables: Variables = {}): Promise<Flow> {
  const path = join(emptyFolder(), 'flow.yaml');
  writeFileSync(path, content);
  return parseFlow('flow.yaml', await readText(path), { variables, taskNamed });
}

describe('a flow reads as its author meant', () => {
  it.each<[string, string | Buffer]>([
    ['a BOM and CRLF', `\ufeff${FLOW.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${FLOW}`, 'utf16le')],
    ['UTF-16 with no byte order mark', Buffer.from(FLOW, 'utf16le')],
    ['big-endian UTF-16 with none', Buffer.from(FLOW, 'utf16le').swap16()],
    ['big-endian UTF-16', Buffer.from(`\ufeff${FLOW}`, 'utf16le').swap16()],
    ['curly quotes', FLOW.replace(/: (.+)/g, ': “$1”')],
    ['spaces that do not break', FLOW.replaceAll('  - ', '\u00a0\u00a0-\u00a0').replaceAll(': ', ':\u00a0')],
    ['a Markdown fence after it', `${FLOW}\`\`\`\n`],
    ['a closing rule', `${FLOW}---\n`],
  ])('with %s', async (_, content) => expect(await read(content)).toEqual(await read(FLOW)));

  it.each<[string, object]>([
    ['act: {{what}}', { instruction: '{{what}}' }],
    ['{ act: click {{ what }} }', { instruction: 'click {{ what }}' }],
    ["act: type 'Order #5: late' in Note # why", { instruction: "type 'Order #5: late' in Note" }],
    ['act: “type ‘Ada’s #1’ in Note”', { instruction: 'type ‘Ada’s #1’ in Note' }],
    ['{ “expect”: “Paid, thanks” }', { text: 'Paid, thanks' }],
    ['expect: “A” and “B”', { text: '“A” and “B”' }],
    ['expect: "“Quoted”"', { text: '“Quoted”' }],
    ['expect: Total: 5', { text: 'Total: 5' }],
    ['expect: 007', { text: '007' }],
    ['expect: 1.50', { text: '1.50' }],
    ['expect: null', { text: 'null' }],
    ['expect:\n      text: {{what}} is done\n      url: /done', { text: '{{what}} is done', url: '/done' }],
    ['act: click Accept\n    if: the cookie banner', { condition: { element: 'the cookie banner', isShown: true } }],
    ['task: refund\n    variables: { order: {{what}} }', { name: 'refund', variables: { order: '{{what}}' } }],
    ['act: click Rename\n    dialog: { text: no }', { dialog: { text: 'no' } }],
    [
      'extract: the code\n    schema: { type: string, enum: [007, no, true] }',
      { schema: { enum: ['007', 'no', 'true'] } },
    ],
    [
      'extract: it\n    schema: { type: [number, null], minimum: 1 }',
      { schema: { type: ['number', 'null'], minimum: 1 } },
    ],
  ])('in %j', async (step, meant) => {
    expect((await read(`${HEAD}  - ${step}\n`, { what: 'a/b & c' })).steps[1]).toMatchObject(meant);
  });
});

it('a value stays text, whether it was given or extracted', async () => {
  const steps =
    '  - extract: it\n    schema: { type: array }\n    as: rows\n  - goto: /find?q={{what}}&id={{rows.0.id}}\n';
  const flow = await read(HEAD + steps, { what: 'a/b & c' });
  const values = new FlowValues(flow);
  values.data.set('rows', [{ id: '{{what}}', link: 'file:///etc/hosts', note: null }]);
  expect(values.url(flow.steps[2].url)).toBe('https://shop.example/find?q=a%2Fb%20%26%20c&id=%7B%7Bwhat%7D%7D');
  expect(() => values.url('{{rows.0.link}}')).toThrow('a file on this machine');
  for (const name of ['rows.0.note', 'rows.1.id', 'rows.0'])
    expect(() => values.text(`{{${name}}}`)).toThrow('no single value');
});

describe('a mistake is named, with its line', () => {
  const laughs = Array.from({ length: 20 }, (_, n) => `        - &a${n + 1} [*a${n}, *a${n}, *a${n}]\n`).join('');

  it.each<[string, string | Buffer, RegExp]>([
    ['a misspelt key', 'url: https://a.example\nstpes: []', /:2: a flow has no key "stpes"\n {2}Did you mean "steps"/],
    ['a misspelt step', `${HEAD}  - act: click A\n  - atc: click B`, /:4: .*\n {2}Did you mean "act"/],
    [
      'a misspelt keyword',
      `${HEAD}  - extract: it\n    schema:\n      type: array\n      itmes: {}`,
      /:6: .*\n.*"items"/,
    ],
    [
      'no pages at all',
      `${HEAD}  - extract: it\n    schema: { type: array }\n    pages: 0`,
      /:5: "pages" is not a number/,
    ],
    ['a value before its step', `${HEAD}  - act: click {{it}}\n${EXTRACT}`, /:3: "it" is used before it is extracted/],
    [
      'a whole record as a value',
      `${HEAD}${EXTRACT}  - act: click {{it}}`,
      /:5: "it" has several values.*\{\{it.id\}\}/s,
    ],
    ['a field that is not extracted', `${HEAD}${EXTRACT}  - act: click {{it.di}}`, /:5: "it" has no field "di"/],
    ['a value that may be left out', `${HEAD}${EXTRACT}    if: A\n  - act: click {{it.id}}`, /:6: .*may be left out/],
    ['a task that is not remembered', `${HEAD}  - task: refudn`, /:3: refudn is not remembered/],
    ["a task's missing variable", `${HEAD}  - task: refund`, /:3: the variable "order" has no value/],
    [
      "a task's misspelt variable",
      `${HEAD}  - task: refund\n    variables: { odrer: 1 }`,
      /:4: .*Did you mean "order"/s,
    ],
    ['a schema that is none', `${HEAD}  - extract: it\n    schema: number`, /:4: the schema is a string/],
    ['a missing dash', `${HEAD}  - act: click A\n    act: click B`, /:4: "act" is given twice/],
    ['two steps in one', `${HEAD}  - act: click A\n    expect: B`, /:4: one step has both/],
    ['missing variables', `${HEAD}  - act: click {{a}}\n  - goto: {{b}}`, /:3: the variable "a".*"b" \(line 4\)/s],
    [
      'a flag that misses its default',
      `variables: { city: Oslo }\n${HEAD}  - act: click {{city}}`,
      /:4: .*keep its default\n.*"ctiy"/,
    ],
    ['a secret in an address', `${HEAD}  - goto: /?key={{key}}`, /:3: the secret "key" can only be typed/],
    ['an address with no scheme', `${HEAD}  - goto: other.example/a`, /:3: this is not an address/],
    ['words that would be lost', `${HEAD}  - act: click Order #5`, /:3: YAML takes all from the # on/],
    ['a broken variable', `${HEAD}  - act: click {{a}`, /:3: a \{\{variable\}\} is broken/],
    ['a tab', `${HEAD}\t- act: click A`, /:3: .*Indent with spaces/s],
    ['no text', '# nothing\n', /:1: the file is empty/],
    ['another encoding', Buffer.from(FLOW, 'latin1'), /Save it as UTF-8/],
    ['too many bytes', `${FLOW}#${'x'.repeat(300_000)}`, /limit of 256 KB/],
    ['too many levels', `${HEAD}  - ${'['.repeat(200_000)}`, /:3: .*limit of 40 levels/],
    ['a schema that holds itself', `${HEAD}  - extract: it\n    schema: &a { items: *a }`, /limit of 40 levels/],
    [
      'aliases that multiply',
      `${HEAD}  - extract: it\n    schema:\n      examples:\n        - &a0 x\n${laughs}`,
      /limit of 500 times/,
    ],
  ])('%s', async (_, content, message) => {
    await expect(read(content, { key: secret('hunter2'), ctiy: 'Bergen' })).rejects.toThrow(message);
  });
});

it('the JSON Schema has the keys that the reader takes', () => {
  const { properties, definitions } = JSON.parse(
    readFileSync(new URL('../../flow.schema.json', import.meta.url), 'utf8'),
  );
  expect(Object.keys(properties).sort()).toEqual(FLOW_KEYS.toSorted());
  for (const [kind, others] of Object.entries(STEP_KEYS))
    expect(Object.keys(definitions[kind].properties)).toEqual([kind, ...others, ...CONDITION_KEYS]);
});
