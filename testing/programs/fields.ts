// The constructs of a generated program that fill in its form. Each has its markup, its values, its steps and its result.
import type { TaskVariables } from '@engram/core';
import type { Random } from '../mutations/random.mjs';
import type { Agent } from './agent.js';
import { type Customer, date, title, word } from './data.js';

/** What one run has to go by. */
export interface RunData {
  random: Random;
  /** The record that the form is about. */
  customer: Customer;
  /** For a boolean, a blank or a field's earlier content: whether it is set in this run. */
  isSet: boolean;
  /** In the first run a list has several items and a box needs a click, since nothing could be learned otherwise. */
  isFirst: boolean;
}

export interface FieldRun {
  html: string;
  variables: TaskVariables;
  steps(agent: Agent): Promise<void>;
  /** What the form must send under the field's `id`. */
  sent: string[];
}

/** `id` is the field's and its variable's name. `style` is fixed for a case. */
type Construct = (id: string, label: string, style: Random) => (run: RunData) => FieldRun;

const input = (id: string, label: string, value = ''): string =>
  `<p><label>${label} <input id="${id}" name="${id}" value="${value}"></label></p>`;

function typed(id: string, label: string, text: string, variables: TaskVariables = {}): FieldRun {
  return { html: input(id, label), variables, steps: (agent) => agent.fill(`#${id}`, text), sent: [text] };
}

const items = ({ random, isFirst }: RunData): string[] =>
  Array.from({ length: random.between(isFirst ? 2 : 1, 4) }, () => word(random));

const inGerman = (iso: string): string => iso.split('-').reverse().join('.');

const FORMS: [(random: Random) => string, (text: string) => string][] = [
  [title, (text) => text.toUpperCase()],
  [title, (text) => text.toLowerCase().replace(' ', '-')],
  [title, (text) => encodeURIComponent(text)],
  [title, (text) => text.split(' ')[1] ?? ''],
  [date, inGerman],
  [date, (iso) => new Date(iso).toLocaleString('en', { dateStyle: 'long', timeZone: 'UTC' })],
  [
    (random) => `${random.between(1001, 99_999)}.5`,
    (text) => Number(text).toLocaleString('en', { minimumFractionDigits: 2 }),
  ],
];

const CALENDAR = `<script>
  const calendar = (id) => {
    const [heading, days, field] = ['-month', '-days', ''].map((part) => document.getElementById(id + part));
    let shown = 5;
    const turn = (by) => (heading.textContent = new Date(2031, (shown += by)).toLocaleString('en', { month: 'long', year: 'numeric' }));
    days.innerHTML = Array.from({ length: 28 }, (_, at) => '<button type="button">' + (at + 1) + '</button>').join('');
    days.onclick = ({ target }) => (field.value = new Date(Date.UTC(2031, shown, target.textContent)).toISOString().slice(0, 10));
    turn(0);
    return turn;
  };
</script>`;

export const CONSTRUCTS = {
  variable:
    (id, label) =>
    ({ random }) => {
      const text = title(random);
      return typed(id, label, text, { [id]: text });
    },

  constant(id, label, style) {
    const text = word(style);
    return () => typed(id, label, text);
  },

  transform(id, label, style) {
    const [make, transform] = style.pick(FORMS);
    return ({ random }) => {
      const value = make(random);
      return typed(id, label, transform(value), { [id]: value });
    };
  },

  copy(id, label, style) {
    const [key, prefix] = [style.pick(['phone', 'fax', 'since'] as const), style.pick(['', 'See '])];
    return ({ customer }) => typed(id, label, prefix + (key === 'since' ? inGerman(customer.since) : customer[key]));
  },

  append:
    (id, label) =>
    ({ random, customer: { log } }) => {
      const line = title(random);
      const html = `<p><label>${label} <textarea id="${id}" name="${id}">${log}</textarea></label></p>`;
      return { ...typed(id, label, `${log} ${line}`, { [id]: line }), html };
    },

  'append or begin':
    (id, label) =>
    ({ random, isSet, customer }) => {
      const [log, line] = [isSet ? customer.log : '', title(random)];
      const html = `<p><label>${label} <textarea id="${id}" name="${id}">${log}</textarea></label></p>`;
      return { ...typed(id, label, `${log} ${line}`.trim(), { [id]: line }), html };
    },

  sum:
    (id, label) =>
    ({ random, customer: { stock } }) => {
      const more = random.between(1000, 9000);
      return { ...typed(id, label, String(stock + more), { [id]: more }), html: input(id, label, String(stock)) };
    },

  boolean(id, label, style) {
    const variable = style.pick([id, label.toLowerCase()]);
    return ({ random, isSet, isFirst }) => {
      const isChecked = isFirst ? !isSet : random.chance(0.5);
      return {
        html: `<p><label><input type="checkbox" id="${id}" name="${id}" ${isChecked ? 'checked' : ''}> ${label}</label></p>`,
        variables: { [variable]: isSet },
        steps: async (agent) => void (isChecked !== isSet && (await agent.click(`#${id}`))),
        sent: isSet ? ['on'] : [],
      };
    };
  },

  blank:
    (id, label) =>
    ({ random, isSet }) => {
      const run = typed(id, label, isSet ? title(random) : '');
      return {
        ...run,
        variables: { [id]: run.sent[0] ?? '' },
        steps: async (agent) => void (isSet && (await run.steps(agent))),
      };
    },

  loop: (id, label) => (run) => {
    const list = items(run);
    const line = `<p><input name=${id} aria-label=${label}></p>`;
    return {
      html: `<div id="${id}"></div><button type="button" id="${id}-add" onclick="document.getElementById('${id}').insertAdjacentHTML('beforeend', '${line}')">Add line</button>`,
      variables: { [id]: list },
      async steps(agent) {
        for (const item of list) {
          await agent.click(`#${id}-add`);
          await agent.fill(`#${id} p:last-child input`, item);
        }
      },
      sent: list,
    };
  },

  joined(id, label, style) {
    const separator = style.pick([', ', ' ', ';']);
    return (run) => {
      const list = items(run);
      return typed(id, label, list.join(separator), { [id]: list });
    };
  },

  suggestion:
    (id, label) =>
    ({ random }) => {
      const places = [title(random), title(random), title(random)].sort();
      const prefix = random.pick(places).slice(0, 5);
      const offer = `this.parentNode.nextSibling.innerHTML = '${places}'.split(',').filter((place) => place.startsWith(this.value)).map((place) => '<li role=option>' + place).join('')`;
      const take = `document.getElementById('${id}').value = event.target.textContent; this.innerHTML = ''`;
      return {
        html: `<div><label>${label} <input id="${id}" name="${id}" autocomplete="off" oninput="${offer}"></label><ul role="listbox" onclick="${take}"></ul></div>`,
        variables: { [id]: prefix },
        async steps(agent) {
          await agent.fill(`#${id}`, prefix);
          await agent.click('[role=option]');
        },
        sent: [places.find((place) => place.startsWith(prefix)) ?? ''],
      };
    },

  calendar:
    (id, label) =>
    ({ random }) => {
      const day = date(random);
      const [, month = 0, number] = day.split('-').map(Number);
      return {
        html: `${CALENDAR}<div role="group" aria-label="${label}"><input type="hidden" id="${id}" name="${id}">
        <button type="button" id="${id}-back" onclick="turn(-1)">Previous month</button><h2 id="${id}-month"></h2>
        <button type="button" id="${id}-on" onclick="turn(1)">Next month</button><div id="${id}-days"></div></div>
        <script>const turn = calendar('${id}')</script>`,
        variables: { [id]: day },
        async steps(agent) {
          for (let left = Math.abs(month - 6); left > 0; left--)
            await agent.click(`#${id}-${month > 6 ? 'on' : 'back'}`);
          await agent.click(`#${id}-days :nth-child(${number})`);
        },
        sent: [day],
      };
    },
} satisfies Record<string, Construct>;

export type ConstructName = keyof typeof CONSTRUCTS;
