// A picture costs far more of the client's context than an outline, so it is sent only when asked for.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import * as z from 'zod';
import { outputPath, saveOutput } from '../outputs.js';
import { ToolRefusal } from '../reply.js';
import { tool } from './tool.js';

export const screenshot = tool({
  name: 'browser_screenshot',
  description: 'Save a picture of the viewport. Gives its sha256: ref and its path, and not the image.',
  effect: 'reads',
  input: {},
  async run(call) {
    const { home, secrets } = call.session.settings;
    const tab = await call.tab();
    const png = await tab.page.screenshot(call.options);
    if (Object.keys(secrets).length > 0 && (await tab.look(call.options, (step, viewer) => viewer.showsSecret(step))))
      throw new ToolRefusal('The page shows a secret, which a picture cannot mask. Use browser_get_state.');
    const hash = createHash('sha256').update(png).digest('hex');
    const path = await saveOutput(home, `${hash}.png`, png);
    call.reply.say(`sha256:${hash}\n${path}\nTo see it, pass that ref to browser_screenshot_get.`);
  },
});

export const screenshotGet = tool({
  name: 'browser_screenshot_get',
  description: 'Get the image behind a ref from browser_screenshot.',
  effect: 'reads',
  input: { ref: z.string() },
  async run({ session, reply }, { ref }) {
    const hash = /^(?:sha256:)?([\da-f]{64})$/.exec(ref.trim())?.[1];
    if (hash) reply.png = await readFile(outputPath(session.settings.home, `${hash}.png`)).catch(() => undefined);
    if (!reply.png) throw new ToolRefusal('No screenshot has that ref. Take one with browser_screenshot.');
    reply.say(`sha256:${hash}`);
  },
});
