// Each heal, as before and after.

import { type Html, html } from '@engram/base';
import type { HealRecord } from './history.js';
import { dayOf } from './numbers.js';

export interface ShownHeal extends HealRecord {
  id: string;
  site: string;
  instruction: string;
}

const SHOWN_AT_FIRST = 6;

/** One side of a heal, before or after. The words that the other side lacks are marked. */
function side(lines: string[], others: string[], mark: (words: string) => Html): Html[] {
  return lines.map((line, index) => {
    const other = lines.length === others.length ? (others[index] ?? '') : others.join(' ');
    const known = new Set(other.split(/[\s"]+/));
    const runs: { words: string; isNew: boolean }[] = [];
    for (const [, gap = '', word = ''] of line.matchAll(/([\s"]*)([^\s"]*)/g)) {
      const [last, isNew] = [runs.at(-1), word !== '' && !known.has(word)];
      if (last?.isNew && isNew) last.words += gap + word;
      else runs.push({ words: gap, isNew: false }, { words: word, isNew });
    }
    const parts = runs.map(({ words, isNew }) => (isNew ? mark(words) : words));
    return html`<p>${parts}</p>`;
  });
}

function card({ id, site, instruction, what, writtenAt, revision, before, after }: ShownHeal): Html {
  const none = html`<p class="quiet">Nothing that differs is kept.</p>`;
  return html`<article class="panel heal">
<header><h3><a href="#e-${id}">${instruction}</a></h3><span class="quiet">${site} · ${dayOf(writtenAt)} · revision ${revision}</span></header>
<p>${what.replace(/^./, (first) => first.toUpperCase())}</p>
${
  before.length + after.length > 0 &&
  html`<dl><div class="before"><dt>Before</dt><dd>${before.length > 0 ? side(before, after, (words) => html`<del>${words}</del>`) : none}</dd></div>
<div class="after"><dt>After</dt><dd>${after.length > 0 ? side(after, before, (words) => html`<ins>${words}</ins>`) : none}</dd></div></dl>`
}</article>`;
}

export function healCards(heals: ShownHeal[]): Html {
  if (heals.length === 0) return html`<p class="panel quiet">Nothing has needed a heal.</p>`;
  const cards = heals.toSorted((a, b) => b.writtenAt.getTime() - a.writtenAt.getTime()).map(card);
  const older = cards.slice(SHOWN_AT_FIRST);
  return html`${cards.slice(0, SHOWN_AT_FIRST)}${older.length > 0 && html`<details><summary>${older.length} older</summary>${older}</details>`}`;
}
