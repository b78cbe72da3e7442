// What is asked of each kind of widget, in the same words for every library, and what its state must then be.
import { keyOf, LONG_TEXT, type WidgetState } from './data.js';
import type { Library } from './libraries.js';

export interface Command {
  name: string;
  /** `{{value}}` is each of `values` in turn. */
  words: string;
  values: [string, string];
  /** Changes the state that the page had into the one that it must have. */
  change(state: Required<WidgetState>, value: string): unknown;
}

export interface Extraction {
  name: string;
  intent: string;
  schema: object;
  query?: string;
  expected(state: Required<WidgetState>): unknown;
}

export type Check = Command | Extraction;

const recall = (name: string, values: Command['values']): Command => ({
  name,
  words: 'click Recall in the {{value}} row',
  values,
  change: ({ recalled }, value) => recalled.push(value),
});

const edit = (name: string, column: string): Command => ({
  name,
  words: `set ${column} to 'Riga' in the {{value}} row`,
  values: ['Osprey', 'Barge 60'],
  change: ({ ships }, value) =>
    Object.assign(ships.find((ship) => ship.name === value) ?? {}, { [keyOf(column)]: 'Riga' }),
});

const choose = (name: string, label: string, values: Command['values']): Command => ({
  name,
  words: `select {{value}} in ${label}`,
  values,
  change: ({ form }, value) => Object.assign(form, { [keyOf(label)]: value }),
});

const TEXT = { type: 'string' };
const listOf = (...keys: string[]): object => ({
  type: 'array',
  items: { type: 'object', properties: Object.fromEntries(keys.map((key) => [key, TEXT])), required: keys },
});

export const CHECKS: Record<Library['kind'], Check[]> = {
  grid: [
    recall('Click in a row', ['Osprey', 'Tern']),
    recall('Far row', ['Barge 90', 'Barge 45']),
    edit('Edit a cell', 'Port'),
    edit('Far column', 'Remark'),
    {
      name: 'Read all rows',
      intent: 'all ships',
      schema: listOf('name', 'port'),
      expected: ({ ships }) => ships.map(({ name, port }) => ({ name, port })),
    },
    {
      name: 'Read a cell',
      intent: "the port of 'Osprey'",
      schema: TEXT,
      expected: ({ ships }) => ships[1]?.port,
    },
  ],
  editor: [
    {
      name: 'Replace',
      words: 'type {{value}} in the editor',
      values: ['if (a) {\n  b("c");\n}', 'all is well'],
      change: (state, text) => Object.assign(state, { text }),
    },
    {
      name: 'By its label',
      words: 'type {{value}} in Log',
      values: ['calm', 'a gale'],
      change: (state, text) => Object.assign(state, { text }),
    },
    {
      name: 'Append',
      words: 'append {{value}} to the editor',
      values: [' and more', '\nthird line'],
      change: (state, text) => Object.assign(state, { text: state.text + text }),
    },
    { name: 'Read whole', intent: 'the log', schema: TEXT, query: '?long', expected: () => LONG_TEXT },
  ],
  form: [
    choose('Dropdown', 'Port', ['Genoa', 'Bergen']),
    choose('Autocomplete', 'Agent', ['Cy Okafor', 'Ada Moreno']),
    {
      name: 'Tags',
      words: "select 'bulk' and {{value}} in Tags",
      values: ['fragile', 'urgent'],
      change: ({ form }, tag) => form.tags.push('bulk', tag),
    },
    { ...choose('Date', 'Due', ['2031-05-17', '2030-11-02']), words: 'set Due to {{value}}' },
  ],
};
