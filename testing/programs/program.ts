// A generated app and a program on it: a way to a form, and the constructs that fill that in.
import type { TaskVariables } from '@engram/core';
import type { Random } from '../mutations/random.mjs';
import type { Route } from '../site.js';
import type { Agent } from './agent.js';
import { type Customer, customers, title } from './data.js';
import { CONSTRUCTS, type ConstructName } from './fields.js';
import { withRouter } from './router.js';

const OPENINGS = ['link', 'search', 'paging', 'unless it exists'] as const;
const LABELS = ['Reference', 'Remark', 'Carrier', 'Subject', 'Depot', 'Contact', 'Origin', 'Purpose'];
/** These read the record, which a new one does not have. */
const OF_A_RECORD: ConstructName[] = ['copy', 'append', 'append or begin', 'sum'];
/** These have two sides. */
const CONDITIONS: ConstructName[] = ['boolean', 'blank', 'append or begin'];
const PAGE_SIZE = 3;

export interface Program {
  constructs: string[];
  /** The app with new data, and the program's run on it. `number` counts a case's runs from 0. */
  run(random: Random, number: number): ProgramRun;
}

export interface ProgramRun {
  routes: Record<string, Route>;
  variables: TaskVariables;
  steps(agent: Agent): Promise<void>;
  /** The bodies that the server must get. */
  writes: string[];
}

type List = (rows: Customer[], linkOf: (customer: Customer) => string) => string;

const LISTS: List[] = [
  (rows, linkOf) =>
    `<table><tr><th>Name<th>Code</tr>${rows.map((each) => `<tr><td>${linkOf(each)}<td>${each.code}`).join('')}</table>`,
  (rows, linkOf) => `<ul>${rows.map((each) => `<li>${linkOf(each)} <small>${each.code}</small>`).join('')}</ul>`,
];

const DETAILS: ((pairs: string[][]) => string)[] = [
  (pairs) => `<dl>${pairs.map(([label, value]) => `<dt>${label}<dd>${value}`).join('')}</dl>`,
  (pairs) => pairs.map(([label, value]) => `<p>${label}: <b>${value}</b></p>`).join(''),
  (pairs) => `<table>${pairs.map(([label, value]) => `<tr><th>${label}<td>${value}`).join('')}</table>`,
];

export function generateProgram(style: Random): Program {
  const opening = style.pick(OPENINGS);
  const creates = opening === 'unless it exists';
  const [list, details, explores] = [style.pick(LISTS), style.pick(DETAILS), style.chance(0.25)];
  const names = (Object.keys(CONSTRUCTS) as ConstructName[]).filter((name) => !creates || !OF_A_RECORD.includes(name));
  const chosen = style.some(names, 1, 3);
  const labels = style.shuffle(LABELS);
  const fields = chosen.map((name, at) => CONSTRUCTS[name](`field${'ABC'[at]}`, labels[at] as string, style));
  const wasSet = chosen.map(() => style.chance(0.5));
  const isSinglePage = style.chance(0.7);

  function run(random: Random, number: number): ProgramRun {
    const all = customers(random, random.between(4, 11));
    // The demonstrations show both sides of each condition, and the last run takes any.
    const isDemonstration = number < 3;
    const exists = !creates || (isDemonstration ? number === 1 : random.chance(0.3));
    const customer = exists
      ? random.pick(opening === 'paging' && number === 0 ? all.slice(PAGE_SIZE) : all)
      : { ...(all[0] as Customer), name: title(random) };
    const flipped = chosen.filter((name) => CONDITIONS.includes(name));
    const runs = fields.map((field, at) => {
      const flips = number > (creates ? 1 : flipped.indexOf(chosen[at] as ConstructName));
      return field({
        random,
        customer,
        isFirst: number === 0,
        isSet: isDemonstration ? wasSet[at] !== flips : random.chance(0.5),
      });
    });

    const form = (own: string): string =>
      `<form method="post" action="/saved">${own}${runs.map(({ html }) => html).join('')}<p><button id="save">Save</button></p></form>`;
    const pathOf = (each: Customer): string => `/customers/${all.indexOf(each) + 1 + number * 20}`;
    const recordOf = (each: Customer): string => {
      const pairs = random.shuffle([
        ['Phone', each.phone],
        ['Fax', each.fax],
        ['Customer since', each.since],
      ]);
      return `<h1>${each.name}</h1>${details(pairs)}${form(`<input type="hidden" name="customer" value="${each.code}">`)}`;
    };
    const index: Route = ({ url: { searchParams } }) => {
      const [wanted, page] = [searchParams.get('q') ?? '', Number(searchParams.get('page') ?? 0)];
      const found = all.filter(({ name, code }) => `${name} ${code}`.includes(wanted));
      const rows = opening === 'paging' ? found.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) : found;
      return `<nav><a id="help" href="/help">Help</a> <a id="new" href="/new">New customer</a></nav><h1>Customers</h1>
        <form><input id="q" name="q" aria-label="Search"><button id="find">Find</button></form>
        ${list(rows, (each) => `<a class="record" href="${pathOf(each)}">${each.name}</a>`)}
        ${opening === 'paging' && rows.at(-1) !== all.at(-1) ? `<a id="next" href="?page=${page + 1}">Next</a>` : ''}`;
    };
    const routes = {
      '/': index,
      '/help': '<h1>Help</h1><p>Ask the office.</p><a id="home" href="/">All customers</a>',
      '/new': `<h1>New customer</h1>${form('<p><label>Name <input id="customer" name="customer"></label></p>')}`,
      '/saved': '<h1>Done</h1><p role="status">Saved</p>',
      ...Object.fromEntries(all.map((each) => [pathOf(each), recordOf(each)])),
    };

    const takesDetour = explores && random.chance(0.6);
    async function steps(agent: Agent): Promise<void> {
      const link = `a[href="${pathOf(customer)}"]`;
      if (takesDetour) for (const each of ['#help', '#home']) await agent.follow(each);
      if (opening === 'search' || creates) {
        await agent.fill('#q', creates ? customer.name : customer.code);
        await agent.follow('#find');
      }
      if (creates && (await agent.has('.record'))) return;
      while (opening === 'paging' && !(await agent.has(link))) await agent.follow('#next');
      await agent.follow(creates ? '#new' : link);
      if (creates) await agent.fill('#customer', customer.name);
      for (const each of runs) await each.steps(agent);
      await agent.follow('#save');
    }

    const sent = runs.flatMap((each, at) => each.sent.map((value): [string, string] => [`field${'ABC'[at]}`, value]));
    const body = new URLSearchParams([['customer', creates ? customer.name : customer.code], ...sent]);
    const own = opening === 'search' ? { code: customer.code } : { name: customer.name };
    const variables = Object.assign(own, ...runs.map((each) => each.variables));
    const writes = creates && exists ? [] : [String(body)];
    return { routes: isSinglePage ? withRouter(routes) : routes, variables, steps, writes };
  }

  const traits = [isSinglePage ? 'single page' : 'full loads', ...(explores ? ['detour'] : [])];
  return { constructs: [opening, ...chosen, ...traits], run };
}
