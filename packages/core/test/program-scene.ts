// Runs one task again and again, with its agent at hand.
import { expect } from 'vitest';
import { BRIEFLY, refusal, scene } from './scene.js';
import { playwright } from './task-scene.js';

/** `script` gets the tab and the run's variables. Each run is judged by what the server received. */
export async function program(routes, script, options) {
  const at = await scene(routes, options);
  const { page, site, hits } = at;
  const run = async (variables, wanted, own = script) => {
    const result = await page.task(
      'the task',
      playwright((tab) => own(tab, variables)),
      { url: site.url, variables, timeoutMs: 8000 },
    );
    await expect.poll(() => hits).toEqual(wanted);
    hits.length = 0;
    expect(result.unsaved).toBeUndefined();
    return result;
  };
  return {
    ...at,
    /** The agent must be needed. */
    async shown(variables, wanted, own) {
      const result = await run(variables, wanted, own);
      expect(result.source).toBe('agent');
      return result;
    },
    async alone(variables, wanted) {
      const result = await run(variables, wanted);
      expect([result.source, result.miss]).toEqual(['memory', undefined]);
      return result;
    },
    /** With no agent it must fail, and send nothing. Gives the message. */
    async refused(variables) {
      const { message } = await refusal(page.task('the task', { url: site.url, variables, ...BRIEFLY }));
      expect(hits).toEqual([]);
      return message;
    },
  };
}

export const field = (label, value = '') => `<p><label>${label} <input value="${value}"></label></p>`;

/** Sends every field's value, and each box's state. */
export const SAVE = `<button onclick="hit([...document.querySelectorAll('input,textarea')].map((each) => each.type === 'checkbox' ? each.checked : each.value).join('|'))">Save</button>`;

export const save = (tab) => tab.getByRole('button', { name: 'Save' }).click();

export const follow = (tab, name) =>
  Promise.all([tab.waitForNavigation(), tab.getByRole('link', { name, exact: true }).click()]);

/** A table of these rows, `size` to a page. */
export function paged(headers, rows, size, more = '') {
  return ({ url }) => {
    const page = Number(url.searchParams.get('page') ?? 0);
    const shown = rows().slice(page * size, (page + 1) * size);
    const next = (page + 1) * size < rows().length ? `<a href="?page=${page + 1}">Next</a>` : '';
    return `<h1>Ledger</h1><table><tr><th>${headers.join('<th>')}</tr>${shown.map((cells) => `<tr><td>${cells.join('<td>')}`).join('')}</table>${next} ${more}`;
  };
}
