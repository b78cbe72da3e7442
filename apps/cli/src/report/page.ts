// The report: one page with no script, and nothing to fetch.

import { Html, html } from '@engram/base';
import type { EntryDetails } from '@engram/core';
import type { Savings } from '../savings.js';
import { counted } from '../terminal.js';
import { chart } from './chart.js';
import { healCards } from './heals.js';
import { healsOf, stepsOf } from './history.js';
import { compact, dayOf, duration, whole } from './numbers.js';
import { STYLE } from './style.js';

export interface Report {
  savings: Savings;
  entries: EntryDetails[];
  madeAt: Date;
}

const titleOf = ({ instruction, kind }: EntryDetails): string =>
  instruction || (kind === 'popups' ? 'How its popups are dismissed' : kind);

function savingsPart(savings: Savings): Html {
  const { hits, heals, misses, tokensSaved, msSaved } = savings.totals;
  const calls = hits + heals + misses;
  if (!savings.counted) return html`<p class="panel quiet">This store keeps no counts. SQLite and Redis do.</p>`;
  if (savings.days.length === 0) return html`<p class="panel quiet">No call has been counted yet.</p>`;
  const share = calls > 0 ? `${Math.floor(((hits + heals) / calls) * 100)}%` : '–';
  const totals = [
    ['Tokens saved', compact(tokensSaved), 'not spent on a model'],
    ['Time saved', duration(msSaved), 'against a model or agent'],
    ['From memory', share, `${whole(hits + heals)} of ${counted(calls, 'call')}`],
    ['Healed', whole(heals), 'calls on a changed page'],
  ];
  return html`<dl class="totals">${totals.map(
    ([name, figure, gloss]) =>
      html`<div class="panel"><dt>${name}</dt><dd><b>${figure}</b><span class="quiet">${gloss}</span></dd></div>`,
  )}</dl>${chart(savings)}`;
}

function entryPart(entry: EntryDetails, isCounted: boolean): Html {
  const { id, kind, hits, lastHitAt, writtenAt, history } = entry;
  const steps = stepsOf(entry);
  const use =
    isCounted && hits > 0
      ? `${counted(hits, 'use')} · last ${dayOf(lastHitAt ?? writtenAt)}`
      : `written ${dayOf(writtenAt)}`;
  // A link to what is inside a closed `details` opens it.
  return html`<details class="entry"><summary><span class="kind">${kind}</span><span>${titleOf(entry)}</span><span class="quiet">${use}</span></summary>
<div id="e-${id}">${steps.length > 0 && html`<div><h4>Steps</h4><ol>${steps.map((step) => html`<li>${step}</li>`)}</ol></div>`}
<div><h4>Revisions of <code>${id}</code></h4><ol>${history.map(
    (each) =>
      html`<li value="${each.revision}">${each.reason} <span class="quiet">${dayOf(each.writtenAt)}</span></li>`,
  )}</ol></div></div></details>`;
}

function sitesPart({ entries, savings }: Report): Html | Html[] {
  if (entries.length === 0)
    return html`<p class="panel quiet">Nothing is remembered yet. Start with <code>engram run</code> or <code>engram record</code>.</p>`;
  return [...new Set(entries.map(({ site }) => site))].map((site) => {
    const own = entries.filter((entry) => entry.site === site).sort((a, b) => b.hits - a.hits);
    const saved = savings.sites.find((each) => each.site === site)?.tokensSaved;
    return html`<article class="panel site"><header><h3>${site}</h3><span class="quiet">${counted(own.length, 'engram')}${
      saved ? ` · ${compact(saved)} tokens saved` : ''
    }</span></header>${own.map((entry) => entryPart(entry, savings.counted))}</article>`;
  });
}

export function reportPage(report: Report): string {
  const { entries, savings, madeAt } = report;
  const heals = entries.flatMap((entry) =>
    healsOf(entry).map((heal) => ({ ...heal, id: entry.id, site: entry.site, instruction: titleOf(entry) })),
  );
  const sites = new Set(entries.map(({ site }) => site)).size;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Engram report</title><style>${new Html(STYLE)}</style></head>
<body><header><div><h1>Engram report</h1><p class="quiet">${counted(entries.length, 'engram')} on ${counted(sites, 'site')} · ${dayOf(madeAt)}</p></div>
<nav aria-label="Sections"><a href="#savings">Savings</a><a href="#heals">Heals</a><a href="#sites">Sites</a></nav>
<div class="choice" role="radiogroup" aria-label="Theme">${['Auto', 'Light', 'Dark'].map(
    (name) =>
      html`<label><input type="radio" name="theme" id="${name.toLowerCase()}"${name === 'Auto' && html` checked`}>${name}</label>`,
  )}</div></header>
<main><section aria-labelledby="savings"><h2 id="savings">Savings</h2>${savingsPart(savings)}</section>
<section aria-labelledby="heals"><h2 id="heals">Heals</h2>${healCards(heals)}</section>
<section aria-labelledby="sites"><h2 id="sites">Sites</h2>${sitesPart(report)}</section></main>
<footer>Tokens are those that a provider or an agent reported. Time compares a call from memory with the mean time that a model or an agent took over the same thing. Days are in UTC.</footer>
</body></html>
`.source;
}
