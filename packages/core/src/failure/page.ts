// The HTML page of one failed run. It loads nothing and runs no script.
import { fateInWords, Html, html, type WriteReport, type Wrote, writeInWords } from '@engram/base';
import type { StepAccount } from '@engram/replay';
import type { Picture } from './picture.js';
import { STYLE } from './style.js';

/** It holds no secret. */
export interface FailedRun {
  name: string;
  at: string;
  url: string;
  code: string;
  summary: string;
  remedy: string;
  wrote: Wrote | undefined;
  expected: string[];
  found: string[];
  steps: StepAccount[];
  /** Those that belong to no step. */
  writes: WriteReport[];
}

const WROTE = {
  no: 'Nothing was written',
  maybe: 'Something may have been written',
  yes: 'A write has left',
} satisfies Record<Wrote, string>;
const STATES = { done: 'Done', failed: 'Failed', unreached: 'Not reached' } satisfies Record<
  StepAccount['state'],
  string
>;

const sentences = (lines: string[]): Html[] => lines.map((line) => html`<p>${line}</p>`);
const timeOf = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

function writeLines(writes: WriteReport[]): Html[] {
  return writes.map((write) => html`<p class="write"><code>${writeInWords(write)}</code> ${fateInWords(write)}</p>`);
}

function stepsTable(steps: StepAccount[]): Html {
  const rows = steps.map(
    ({ description, state, ms, writes }, index) =>
      html`<tr class="${state}"><td>${index + 1}<td>${description}${writeLines(writes)}<td>${STATES[state]}<td>${ms !== undefined && timeOf(ms)}`,
  );
  return html`<h2>Steps</h2><table class="panel"><thead><tr><th>#<th>Step and writes<th>State<th>Time<tbody>${rows}</table>`;
}

function figureOf({ png, width, height, candidates }: Picture): Html {
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(2)}%`;
  const marks = candidates.map(
    ({ box }, index) =>
      html`<i style="left:${share(box.x, width)};top:${share(box.y, height)};width:${share(box.width, width)};height:${share(box.height, height)}"><b>${index + 1}</b></i>`,
  );
  const legend = html`<p>The nearest candidates are marked.</p><ol>${candidates.map(({ label }) => html`<li>${label}`)}</ol>`;
  const image = new Html(
    `<img alt="The page as the run left it" src="data:image/png;base64,${png.toString('base64')}">`,
  );
  return html`<h2>The page</h2><figure><div>${image}${marks}</div><figcaption>${candidates.length > 0 && legend}</figcaption></figure>`;
}

export function failurePage(run: FailedRun, picture: Picture | undefined): string {
  const { name, at, url, code, summary, remedy, wrote, expected, found, steps, writes } = run;
  return html`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${name} failed</title><style>${new Html(STYLE)}</style>
<header><h1><q>${name}</q> failed</h1><p class="quiet"><time>${at}</time> · ${url}</p></header>
<section class="panel verdict">
<p><code>${code}</code>${wrote && html`<span class="${wrote}">${WROTE[wrote]}</span>`}</p><p><strong>${summary}</strong></p><p>${remedy}</p>
</section>
<div class="sides">
${expected.length > 0 && html`<section class="panel"><h2>Expected</h2>${sentences(expected)}</section>`}
${found.length > 0 && html`<section class="panel"><h2>Found</h2>${sentences(found)}</section>`}
</div>
${steps.length > 0 && stepsTable(steps)}
${writes.length > 0 && html`<h2>Writes</h2><div class="panel">${writeLines(writes)}</div>`}
${picture && figureOf(picture)}
</html>
`.source;
}
