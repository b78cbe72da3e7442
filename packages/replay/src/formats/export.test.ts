// What the two exports write for a target. apps/cli/test/export*.test.ts run what they write.
import { ACTION_SPECS } from '@engram/protocol';
import { describe, expect, it, onTestFinished } from 'vitest';
import { keyNamesOf } from './keys.js';
import { taskToPlaywright } from './playwright/script.js';
import { taskToRecorder } from './recorder/export.js';

const button = (more = {}) => ({ role: 'button', name: 'Delete', owners: [], look: { tag: 'button' }, ...more });
const row = (text, more = {}) => ({ kind: 'row', keys: [{ text }], ...more });
const taskOf = (target, action = 'click') => ({
  format: 1,
  task: 'test',
  traces: [
    {
      origin: 'https://shop.example',
      start: '/',
      variables: [{ name: 'user' }],
      steps: [{ action, target }],
      end: {},
    },
  ],
});
const script = (target) => taskToPlaywright(taskOf(target));
const flow = (target) => taskToRecorder(taskOf(target), { variables: { user: 'Bob' } });
const chainOf = (target) => JSON.parse(flow(target).text).steps[1].selectors[0];

describe('a script', () => {
  it('looks for only the words of a name that a variable gives, and for a number with its label', () => {
    const keys = [{ text: '{{user}} White', part: '{{user}}' }];
    const { text } = script(button({ owners: [{ kind: 'row', binds: 'named', keys }] }));
    expect(text).toMatch(/showing\(page, partly\(.*, vars\.user\)\)/);
    const functions = text.match(/^function (?:literally|partly)\(.*?^\}/gms).join('\n');
    const partly = new Function(`${functions}; return partly`)();
    const fits = (name) => partly('Dan White', 'Dan').test(name);
    expect(['Dan Brown', 'Dana Brown', 'Reports to Dan Brown'].filter(fits)).toEqual(['Dan Brown']);
    expect(partly('Order 7', '7')).toBe('Order 7');
  });

  it('leaves a variable to the run, and keeps braces in page text as text', () => {
    const { text } = script(button({ name: '{{{{user}}', owners: [row('{{user}}', { binds: 'named' })] }));
    expect(text).toContain("const row = innermost(page.getByRole('row').filter({ has: showing(page, vars.user) }));");
    expect(text).toContain("await row.getByRole('button', { name: '{{user}}', exact: true }).click();");
  });

  it('asks for the frame that a variable names, and not for any frame', () => {
    const frames = [{ role: 'iframe', name: '{{user}}', owners: [], look: { tag: 'iframe', id: 'viewer' } }];
    expect(script(button({ frames })).text).toContain(
      'const frame = page.locator(frameNamed(vars.user)).contentFrame();',
    );
  });

  it('defines the functions that it calls, and theirs, and no others', () => {
    const { text } = script(
      button({ owners: [{ kind: 'row', keys: [{ text: 'Bob', column: 'Name' }], binds: 'named' }] }),
    );
    const defined = [...text.matchAll(/^(?:async )?function (\w+)/gm)].map(([, name]) => name);
    expect(defined.sort()).toEqual(['column', 'innermost', 'literally', 'loosely', 'run', 'showing']);
  });
});

it('writes a position where it can, and stops at a spot that it cannot name', () => {
  const exported = (spot) => {
    const task = taskOf(button());
    task.traces[0].steps[0].spot = spot;
    return [taskToPlaywright(task), taskToRecorder(task)];
  };
  const [position, part] = [
    { x: 0.25, y: 0.5 },
    { up: 0, tag: 'i', mark: 'abc' },
  ];
  expect(exported({ position })).toMatchObject([
    { complete: true, text: expect.stringMatching(/click\(\{ position: await positionIn\(.*, 0.25, 0.5\) \}\)/) },
    { complete: false },
  ]);
  expect(exported({ part })).toMatchObject([{ complete: false }, { complete: false }]);
  expect(exported({ part, optional: true })).toMatchObject(Array(2).fill({ complete: true, remarks: [] }));
});

it.each([
  ['ctrl+page down', 'Control+PageDown'],
  ['cmd shift up', 'Meta+Shift+ArrowUp'],
  ['Control++', 'Control++'],
  ['esc', 'Escape'],
  ['Space', 'Space'],
  ['mod+a', 'ControlOrMeta+a'],
])('reads the chord %s as a replay does', (chord, names) => {
  expect(keyNamesOf(chord).join('+')).toBe(names);
});

describe('a flow', () => {
  it('has one chain, from the owner to the element', () => {
    expect(chainOf(button({ owners: [row('{{user}}', { binds: 'named' })] }))).toEqual([
      'pierce/*:is(tr, [role=row])',
      expect.stringMatching(/^xpath\/self::.*="Bob"/),
      expect.stringMatching(/^xpath\/self::\*\[count\(.*\)=1\]$/),
      'aria/Delete[role="button"]',
    ]);
  });

  it('asks for both the name and the id of a twin', () => {
    expect(chainOf(button({ twin: { attribute: 'id', value: 'foot' } }))).toEqual([
      'aria/Delete[role="button"]',
      'xpath/self::*[@id="foot"]',
    ]);
  });

  it.each([
    ['a name that looks like a selector', button({ name: 'a[role="link"]' })],
    [
      'a checkbox that only its row names',
      button({ role: 'checkbox', owners: [row('Bob', { binds: 'named' })], look: { tag: 'input', informal: true } }),
    ],
  ])('stops at %s', (_, target) => {
    expect(flow(target).complete).toBe(false);
  });
});

describe.each([
  ['a script', script],
  ['a flow', flow],
])('%s', (_, exported) => {
  it('keeps to a row that was alone, unless a variable names the element', () => {
    expect(exported(button({ owners: [row('Carol')] })).text).toMatch(/showing\(page, 'Carol'\)|=\\"Carol\\"/);
    expect(exported(button({ name: '{{user}}', owners: [row('Carol')] })).text).not.toContain('Carol');
  });

  it.each([
    ['by what the page said', { judged: 'abc' }],
    ['by its place in a list', { place: { index: 0, list: { traits: [], heading: [] } } }],
    ['a closed shadow root', { look: { tag: 'button', sealed: true } }],
    ['a line or column of a grid', { owners: [{ kind: 'column', keys: [{ text: 'Pro' }], binds: 'named' }] }],
    ['no lasting id', { name: '{{user}}', look: { tag: 'a', id: 'alice', informal: true, picture: 'named' } }],
  ])('stops, and says why: %s', (why, more) => {
    expect(exported(button(more))).toMatchObject({
      complete: false,
      remarks: [{ says: expect.stringContaining(why) }],
    });
  });
});

describe('a new row in the table of actions', () => {
  function exportsOf(row) {
    Object.assign(ACTION_SPECS, { novel: { verb: 'poke', ...row } });
    onTestFinished(() => void Reflect.deleteProperty(ACTION_SPECS, 'novel'));
    const task = taskOf(button(), 'novel');
    return { script: taskToPlaywright(task), flow: taskToRecorder(task) };
  }
  const refused = { complete: false, remarks: [{ step: 1, says: expect.stringContaining('has no counterpart') }] };

  it.each([
    ['left', 1, '.click();', { type: 'click' }],
    ['left', 2, '.dblclick();', { type: 'doubleClick' }],
    ['right', 2, ".dblclick({ button: 'right' });", { type: 'doubleClick', button: 'secondary' }],
    ['middle', 1, ".click({ button: 'middle' });", { type: 'click', button: 'auxiliary' }],
  ])('is exported if it is a click: the %s button, %i times', (button, count, call, step) => {
    const { script, flow } = exportsOf({ click: { button, count } });
    expect(script.text).toContain(`{ name: 'Delete', exact: true })${call}`);
    const [, { type, button: written }] = JSON.parse(flow.text).steps;
    expect({ type, button: written }).toEqual(step);
    expect([script.complete, flow.complete]).toEqual([true, true]);
  });

  it('stops a flow, and not a script, if it is three clicks', () => {
    const { script, flow } = exportsOf({ click: { button: 'left', count: 3 } });
    expect(script).toMatchObject({ complete: true, text: expect.stringContaining('.click({ clickCount: 3 });') });
    expect(flow).toMatchObject(refused);
  });

  it.each([{}, { setsField: true }, { takes: 'text' }])('is refused, and never written as a click: %o', (row) => {
    for (const exported of Object.values(exportsOf(row))) {
      expect(exported).toMatchObject(refused);
      expect(exported.text).not.toMatch(/click/i);
    }
  });
});
