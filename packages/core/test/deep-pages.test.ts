// Pages that a script has nested thousands of levels deep.
import { expect, it } from 'vitest';
import * as z from 'zod';
import { scene } from './scene.js';

const BOTTOM = `<p>Bedrock</p><p hidden>Fossil</p><button onclick="hit('dug')">Dig</button>
  <table><thead><tr><th>Name</th></tr></thead><tbody><tr><td>Ada</td></tr><tr><td>Bob</td></tr></tbody></table>`;
const nested = (depth, each) => `<template id="bottom">${BOTTOM}</template><script>
  addEventListener('DOMContentLoaded', () => {
    let at = document.body;
    for (let level = 0; level < ${depth}; level++) { at = at.appendChild(document.createElement('div')); ${each} }
    at.append(bottom.content);
  })</script>`;

it.each([
  ['bare wrappers', nested(2000, ''), 'Bedrock'],
  ['text at every level', nested(1200, "at.append('Reply ' + level)"), 'Reply 600'],
  ['shadow roots', nested(600, "at = at.attachShadow({ mode: 'open' })"), 'Bedrock'],
])('reads and acts at the bottom of %s', async (_, html, text) => {
  const { page, hits } = await scene(html, { maxOutlineChars: 100_000 });
  const outline = await page.outline();
  expect(outline).toContain(text);
  expect(outline).toMatch(/Bedrock"[^\n]*\n *- button "Dig"/);
  expect(JSON.stringify(await page.observe())).toContain('Dig');
  const names = await page.extract('all names', z.array(z.object({ name: z.string() })), { timeoutMs: 8000 });
  expect(names).toEqual([{ name: 'Ada' }, { name: 'Bob' }]);
  await page.act('click Dig');
  expect(hits).toEqual(['dug']);
});
