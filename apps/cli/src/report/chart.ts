// Savings over time, as bars and as a table.

import { type Html, html } from '@engram/base';
import { DAY_MS } from '@engram/cache';
import type { Figures, Savings } from '../savings.js';
import { compact, dayOf, duration, whole } from './numbers.js';

const BARS = { least: 14, most: 62 };
const NOTHING: Figures = { hits: 0, heals: 0, misses: 0, tokensSaved: 0, msSaved: 0 };

type Period = Figures & { from: Date };

interface ChartSeries {
  id: string;
  title: string;
  /** From the bottom of a bar up. */
  parts: (keyof Figures)[];
  written(amount: number): string;
}

const MEASURES: ChartSeries[] = [
  { id: 'tokens', title: 'Tokens saved', parts: ['tokensSaved'], written: compact },
  { id: 'time', title: 'Time saved', parts: ['msSaved'], written: duration },
  { id: 'calls', title: 'Calls', parts: ['hits', 'heals', 'misses'], written: compact },
];

/** Days with no calls are included, so that the axis is even. A long history is grouped by weeks. */
function periodsOf(days: Savings['days']): { unit: string; periods: Period[] } {
  const [first = 0, last = 0] = [days[0], days.at(-1)].map((each) => Date.parse(each?.day ?? ''));
  const span = (last - first) / DAY_MS + 1;
  const length = span > BARS.most ? 7 : 1;
  const count = Math.max(BARS.least, Math.ceil(span / length));
  const start = last - (count * length - 1) * DAY_MS;
  const periods = Array.from({ length: count }, (_, index) => ({
    ...NOTHING,
    from: new Date(start + index * length * DAY_MS),
  }));
  for (const { day, ...figures } of days) {
    const period = periods[Math.floor((Date.parse(day) - start) / (length * DAY_MS))] as Period;
    for (const name of Object.keys(figures) as (keyof Figures)[]) period[name] += figures[name];
  }
  return { unit: length > 1 ? 'week' : 'day', periods };
}

/** A round number at or above the amount, whose half is round too. */
function ceiling(amount: number, { id }: ChartSeries): number {
  const unit = id === 'time' ? ([3_600_000, 60_000].find((each) => amount >= 2 * each) ?? 1000) : 1;
  const power = 10 ** Math.floor(Math.log10(Math.max(amount / unit, 1)));
  return ([2, 4, 6, 8, 10].find((each) => each * power * unit >= amount) ?? 10) * power * unit;
}

function plot(measure: ChartSeries, periods: Period[], unit: string): Html {
  const { id, title, parts, written } = measure;
  const totalOf = (period: Period): number => parts.reduce((sum, part) => sum + period[part], 0);
  const top = ceiling(Math.max(...periods.map(totalOf)), measure);
  const bar = (period: Period): Html =>
    html`<div title="${dayOf(period.from)}: ${written(totalOf(period))}">${parts.map(
      (part) =>
        period[part] > 0 && html`<i class="${part}" style="height:${((period[part] / top) * 100).toFixed(1)}%"></i>`,
    )}</div>`;
  const dates = [0, periods.length >> 1, -1].map((index) => dayOf((periods.at(index) as Period).from));
  return html`<figure class="plot ${id}">
<div class="scale" aria-hidden="true">${[top, top / 2, 0].map((each) => html`<span>${written(each)}</span>`)}</div>
<div class="bars" role="img" aria-label="${title} each ${unit}. The table below has the figures.">${periods.map(bar)}</div>
<div class="dates" aria-hidden="true">${dates.map((each) => html`<span>${each}</span>`)}</div>
<figcaption>${title} each ${unit}${
    id === 'calls' &&
    html`: <i class="hits"></i> from memory <i class="heals"></i> healed <i class="misses"></i> missed`
  }</figcaption></figure>`;
}

export function chart({ days, totals }: Savings): Html {
  const { unit, periods } = periodsOf(days);
  const shownFirst = totals.tokensSaved > 0 ? 'tokens' : 'calls';
  const row = ({ day, hits, heals, misses, tokensSaved, msSaved }: Savings['days'][number]): Html =>
    html`<tr><th scope="row">${dayOf(new Date(day))}</th>${[hits, heals, misses, tokensSaved].map(
      (count) => html`<td>${whole(count)}</td>`,
    )}<td>${duration(msSaved)}</td></tr>`;
  return html`<div class="panel chart">
<div class="choice" role="radiogroup" aria-label="Measure">${MEASURES.map(
    ({ id, title }) =>
      html`<label><input type="radio" name="measure" id="${id}"${id === shownFirst && html` checked`}>${title}</label>`,
  )}</div>
${MEASURES.map((measure) => plot(measure, periods, unit))}
<details><summary>The figures, day by day</summary><div class="wide" tabindex="0" role="region" aria-label="Daily figures"><table>
<thead><tr>${['Day (UTC)', 'From memory', 'Healed', 'Missed', 'Tokens saved', 'Time saved'].map((each) => html`<th scope="col">${each}</th>`)}</tr></thead>
<tbody>${days.toReversed().map(row)}</tbody></table></div></details></div>`;
}
