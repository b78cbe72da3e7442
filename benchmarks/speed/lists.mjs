// One step among 2,000 records, in the other shapes that a long list takes.
import { parseArgs } from 'node:util';
import { engram, playwright } from './contenders.mjs';
import { browserPath, describeMachine, race, withSite } from './harness.mjs';

const [RECORDS, WANTED] = [2000, 1777];
const KEY = `Order ${WANTED}`;
const SEND = `<script>addEventListener('click', ({ target }) => fetch('/done', { method: 'POST', body: target.closest('[id]').id }))</script>`;

const all = (render) => Array.from({ length: RECORDS }, (_, at) => render(`Order ${at + 1}`, `r${at + 1}`)).join('');
const ship = (id) => `<button id="${id}">Ship</button>`;
const table = (cell) => `<table><tr><th>Order<th>Actions${all((key, id) => `<tr><td>${key}<td>${cell(id)}`)}</table>`;

const job = (title, html, instruction = `click Ship in the '${KEY}' row`) => ({
  title,
  html: `<h1>${title}</h1>${html}${SEND}`,
  steps: [{ action: 'click', selector: `#r${WANTED}`, instruction }],
  expected: `r${WANTED}`,
});

const JOBS = [
  job('List items', `<ul>${all((key, id) => `<li><span>${key}</span> ${ship(id)}`)}</ul>`),
  job(
    'Cards with headings',
    all((key, id) => `<div class="card"><h3>${key}</h3><p>Paid</p>${ship(id)}</div>`),
  ),
  job('Rows beside a shadow root', `<p><template shadowrootmode="open">Help</template></p>${table(ship)}`),
  job(
    'Checkboxes with no label',
    table((id) => `<input type="checkbox" id="${id}">`),
    `check the checkbox in the '${KEY}' row`,
  ),
  job(
    'Links around spans',
    all((key, id) => `<p><a href="#" id="${id}"><span>${key}</span></a>`),
    `click the '${KEY}' link`,
  ),
  job(
    'A flat grid',
    `<div style="display: grid; grid-template-columns: 1fr 1fr">${all((key, id) => `<span>${key}</span>${ship(id)}`)}</div>`,
  ),
];

const { values: flags } = parseArgs({ options: { rounds: { type: 'string', default: '11' } } });

describeMachine(flags.rounds);
await withSite(async (site) => {
  const peer = await playwright(browserPath);
  try {
    for (const [index, each] of JOBS.entries()) {
      // The jobs share an instruction, so each has a memory of its own.
      const own = await engram(browserPath, `${site.cachePath}-${index}`);
      const scripts = { ...own.scripts, Playwright: peer.scripts['Playwright, by id'] };
      const median = await race(site, each, scripts, Number(flags.rounds)).finally(own.close);
      console.log(`  Engram is ${(median.Playwright / median.Engram).toFixed(2)} times as fast.`);
    }
  } finally {
    await peer.close();
  }
}, JOBS);
