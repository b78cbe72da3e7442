import * as z from 'zod';
import { quoted } from '../reply.js';
import { tool } from './tool.js';

const WAIT_SECONDS = { usual: 10, most: 50 };

export const getState = tool({
  name: 'browser_get_state',
  description:
    'Show the page as an outline, with a ref for each element. A long page is folded: find searches all of it, and from reads on from a line.',
  effect: 'reads',
  input: {
    find: z.string().optional().describe('Show only the lines and rows that have all these words'),
    from: z.number().min(1).optional().describe('The line to start at, as a fold or a match gives it'),
  },
  run: (call, { find, from }) => call.show({ find: find?.trim(), from: from && Math.floor(from) }),
});

export const wait = tool({
  name: 'browser_wait',
  description:
    'Wait until a text appears or goes, or else until the page is quiet, and show what changed. Actions already wait for what they start.',
  effect: 'reads',
  input: {
    text: z.string().optional(),
    gone: z.boolean().optional().describe('Wait for the text to go'),
    seconds: z.number().min(0).max(WAIT_SECONDS.most).optional().describe(`At most; ${WAIT_SECONDS.usual} by default`),
  },
  async run(call, { text = '', gone = false, seconds = WAIT_SECONDS.usual }) {
    const awaited = text.trim() ? { words: text, shown: !gone } : undefined;
    const cameAbout = await (await call.tab()).wait(awaited, seconds * 1000, call.options);
    if (awaited && !cameAbout)
      call.reply.fail(
        `${quoted(text)} ${gone ? 'is still there' : 'has not appeared'} after ${seconds} s. Check the page, or wait again.`,
      );
    await call.show({ changes: true });
  },
});
