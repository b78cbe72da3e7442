import { fill, isSecret, literal, placeholder, plainText, reveal } from '@engram/base';
import type { Action } from '@engram/protocol';
import * as z from 'zod';
import { checkedTemplate } from '../guards/secrets.js';
import { checkUpload } from '../guards/uploads.js';
import { ToolRefusal } from '../reply.js';
import type { ToolTab } from '../session/tab.js';
import type { ToolCall } from '../session/tool-call.js';
import { tool } from './tool.js';

const GESTURES = { double: 'doubleClick', right: 'rightClick', hover: 'hover' } as const;

const elementId = z.union([z.string(), z.number()]).describe('A ref from the page, such as "e12"');

/** `12`, `"12"` and `[ref=e12]` all mean `e12`. Anything else is left to be refused as unknown. */
function refOf(id: string | number): string {
  const number = /^\[?(?:ref=)?e?(\d+)\]?$/i.exec(String(id).trim())?.[1];
  return number === undefined ? JSON.stringify(String(id).slice(0, 40)) : `e${Number(number)}`;
}

/** Does a step in the current tab, and shows what changed. `valuesIn` gives its values, as templates. */
async function perform(
  call: ToolCall,
  action: Action,
  id: string | number | undefined,
  valuesIn: (tab: ToolTab) => string[] = () => [],
): Promise<void> {
  const tab = await call.tabForStep();
  const [ref, values] = [id === undefined ? undefined : refOf(id), valuesIn(tab)];
  const owner = ref && call.session.running?.tabs().find((each) => each.viewer.hasShown(ref));
  if (!owner || owner === tab) return call.did(await tab.perform(action, ref, values, call.options));
  throw new ToolRefusal(
    `${ref} is in tab ${owner.number}, and tab ${tab.number} is in hand, so nothing was done. Switch with browser_tabs.`,
  );
}

export const click = tool({
  name: 'browser_click',
  description: 'Click an element. Like every action, it replies with what changed.',
  effect: 'acts',
  input: {
    element_id: elementId,
    gesture: z.enum(['double', 'right', 'hover']).optional().describe('In place of a plain click'),
  },
  run: (call, { element_id, gesture }) => perform(call, gesture ? GESTURES[gesture] : 'click', element_id),
});

export const type = tool({
  name: 'browser_type',
  description: 'Replace the text of a field. {{name}} types a secret, or a variable of the task.',
  effect: 'acts',
  input: { element_id: elementId, text: z.string() },
  run: (call, { element_id, text }) => perform(call, 'fill', element_id, (tab) => [tab.template(text)]),
});

export const select = tool({
  name: 'browser_select',
  description:
    'Choose in a dropdown, native or not, or in a field that suggests as you type, by the labels of the options.',
  effect: 'acts',
  input: { element_id: elementId, options: z.array(z.string()).min(1) },
  run: (call, { element_id, options }) => perform(call, 'select', element_id, (tab) => options.map(tab.template)),
});

export const press = tool({
  name: 'browser_press',
  description: 'Press a key, such as Enter, Escape, ArrowDown or Control+A, in an element or where the focus is.',
  effect: 'acts',
  input: { key: z.string().min(1), element_id: elementId.optional() },
  run: (call, { key, element_id }) => perform(call, 'press', element_id, () => [literal(key)]),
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
    perform(call, 'scroll', element_id, () => [amount ? `${direction} ${Math.round(amount)}px` : direction]),
});

export const upload = tool({
  name: 'browser_upload',
  description:
    'Give files to a file field, or to the button that opens a file chooser. They must be in a folder that the user has allowed.',
  effect: 'acts',
  input: { element_id: elementId, paths: z.array(z.string()).min(1).describe('Whole paths') },
  run: (call, { element_id, paths }) =>
    perform(call, 'upload', element_id, ({ variables }) => {
      const files = paths.map((path) => fill(path, (name) => plainText(variables[name]) ?? placeholder(name)));
      for (const file of files) checkUpload(file, call.session.settings.uploadFolders);
      return files.map(literal);
    }),
});

export const act = tool({
  name: 'browser_act',
  description:
    "Do plain English commands that name their elements, with no refs. For example: type 'ada' in Email, then check Newsletter, then click Save in the 'Alice' row. It can also drag. It never guesses.",
  effect: 'acts',
  input: { instruction: z.string() },
  async run(call, { instruction }) {
    const { page, variables, template } = await call.tabForStep();
    await call.did(await page.act(template(instruction), { ...call.options, variables }));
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
      const source = isSecret(value) ? reveal(value) : value;
      if (typeof source !== 'function') return String(source);
      throw new ToolRefusal('The dialog is still open. A one-time code can only be typed into a field.');
    };
    return { text: fill(checkedTemplate(text, variables, secrets), textOf) };
  },
  run: (call) => call.show({ changes: true }),
});
