import { fill, isSecret, literal, placeholder, plainText, reveal } from '@engram/base';
import * as z from 'zod';
import { checkedTemplate } from '../guards/secrets.js';
import { checkUpload } from '../guards/uploads.js';
import { elementId, refOf, tool } from './tool.js';

const GESTURES = { double: 'doubleClick', right: 'rightClick', hover: 'hover' } as const;

export const click = tool({
  name: 'browser_click',
  description: 'Click an element. Like every action, it replies with what changed.',
  effect: 'acts',
  input: {
    element_id: elementId,
    gesture: z.enum(['double', 'right', 'hover']).optional().describe('In place of a plain click'),
  },
  run: (call, { element_id, gesture }) =>
    call.perform(() => ({ action: gesture ? GESTURES[gesture] : 'click', ref: refOf(element_id) })),
});

export const type = tool({
  name: 'browser_type',
  description: 'Replace the text of a field. {{name}} types a secret, or a variable of the task.',
  effect: 'acts',
  input: { element_id: elementId, text: z.string() },
  run: (call, { element_id, text }) =>
    call.perform(({ variables }) => ({
      action: 'fill',
      ref: refOf(element_id),
      values: [checkedTemplate(text, variables, call.session.settings.secrets)],
    })),
});

export const select = tool({
  name: 'browser_select',
  description:
    'Choose in a dropdown, native or not, or in a field that suggests as you type, by the labels of the options.',
  effect: 'acts',
  input: { element_id: elementId, options: z.array(z.string()).min(1) },
  run: (call, { element_id, options }) =>
    call.perform(({ variables }) => ({
      action: 'select',
      ref: refOf(element_id),
      values: options.map((option) => checkedTemplate(option, variables, call.session.settings.secrets)),
    })),
});

export const press = tool({
  name: 'browser_press',
  description: 'Press a key, such as Enter, Escape, ArrowDown or Control+A, in an element or where the focus is.',
  effect: 'acts',
  input: { key: z.string().min(1), element_id: elementId.optional() },
  run: (call, { key, element_id }) =>
    call.perform(() => ({
      action: 'press',
      ref: element_id === undefined ? undefined : refOf(element_id),
      values: [literal(key)],
    })),
});

export const scroll = tool({
  name: 'browser_scroll',
  description:
    'Scroll the page, or the pane around an element. The outline covers the whole page, so this is only for content that loads on scrolling, or for a screenshot.',
  effect: 'moves',
  input: {
    direction: z.enum(['down', 'up', 'left', 'right', 'top', 'bottom']).optional().describe('Down by default'),
    amount: z.number().min(1).max(1e6).optional().describe('In pixels; a screenful by default'),
    element_id: elementId.optional(),
  },
  run: (call, { direction = 'down', amount, element_id }) =>
    call.perform(() => ({
      action: 'scroll',
      ref: element_id === undefined ? undefined : refOf(element_id),
      values: [amount ? `${direction} ${Math.round(amount)}px` : direction],
    })),
});

export const upload = tool({
  name: 'browser_upload',
  description:
    'Give files to a file field, or to the button that opens a file chooser. They must be in a folder that the user has allowed.',
  effect: 'acts',
  input: { element_id: elementId, paths: z.array(z.string()).min(1).describe('Whole paths') },
  run: (call, { element_id, paths }) =>
    call.perform(({ variables }) => {
      const files = paths.map((path) => fill(path, (name) => plainText(variables[name]) ?? placeholder(name)));
      for (const file of files) checkUpload(file, call.session.settings.uploadFolders);
      return { action: 'upload', ref: refOf(element_id), values: files.map(literal) };
    }),
});

export const act = tool({
  name: 'browser_act',
  description:
    "Do plain English commands that name their elements, with no refs. For example: type 'ada' in Email, then check Newsletter, then click Save in the 'Alice' row. It can also drag. It never guesses.",
  effect: 'acts',
  input: { instruction: z.string() },
  async run(call, { instruction }) {
    const { page, variables } = await call.tabForStep();
    const template = checkedTemplate(instruction, variables, call.session.settings.secrets);
    await call.did((await page.act(template, { ...call.options, variables })).steps);
  },
});

export const dialog = tool({
  name: 'browser_dialog',
  description: 'Answer the confirm, prompt or leave-page dialog that a reply has said is open.',
  effect: 'acts',
  input: { accept: z.boolean(), text: z.string().optional().describe('For a prompt') },
  answer({ accept, text }, { current, settings: { secrets } }) {
    if (!accept || text === undefined) return accept ? 'accept' : 'dismiss';
    const variables = current?.variables ?? secrets;
    const textOf = (name: string): string => {
      const value = variables[name];
      return String(isSecret(value) ? reveal(value) : value);
    };
    return { text: fill(checkedTemplate(text, variables, secrets), textOf) };
  },
  run: (call) => call.show({ changes: true }),
});
