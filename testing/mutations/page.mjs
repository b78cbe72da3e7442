// A page as data: records, the controls that each has, and how it all looks. Ground truth is read from this alone.
import { DETAILS, FORM_BUTTONS, FORM_INPUTS, ROW_BUTTONS, ROW_INPUTS, SECTIONS, SUBJECTS } from './vocabulary.mjs';

/** `noun` is what a user calls one record. A lone form has none, because its instructions name no owner. */
export const LAYOUTS = {
  table: { noun: 'row', headers: true, tabular: true },
  'table, no headers': { noun: 'row', tabular: true },
  'ARIA grid': { noun: 'row', headers: true, tabular: true },
  'flat CSS grid': { noun: 'row', headers: true, tabular: true },
  list: { noun: 'row' },
  divs: { noun: 'row' },
  'divs, no classes': { noun: 'row' },
  cards: { noun: 'card' },
  'shadow cards': { noun: 'card' },
  fieldsets: { noun: 'section', form: true },
  sections: { noun: 'section', form: true },
  'flat sections': { noun: 'section', form: true },
  dialog: { noun: 'dialog', form: true },
  'lone form': { form: true },
};

export const controlId = (record, control) => `${record.id}.${control.name}`;

/** The control as this record shows it, or nothing if the record lacks it. */
export const shownIn = (record, control) =>
  record.own[control.name] === null ? undefined : { ...control, ...record.own[control.name] };

export function unusedKeys(page) {
  return page.subject.keys.flat().filter((key) => !page.records.some((record) => record.key === key));
}

export function nearKey(page, key) {
  return page.subject.keys.find((pair) => pair.includes(key)).find((other) => other !== key);
}

export function detailsFor(random) {
  return Object.fromEntries(Object.entries(DETAILS).map(([name, values]) => [name, random.pick(values)]));
}

export function newRecord(page, random, key) {
  const others = page.records.map((record) => record.key).filter((other) => other !== key);
  return {
    id: `r${page.made++}`,
    key,
    details: detailsFor(random),
    peer: others.length > 0 ? random.pick(others) : 'None',
    count: random.between(1, 40),
    own: {},
    wraps: 0,
  };
}

function dress(control, random, { form }) {
  const name = control.label
    .toLowerCase()
    .match(/[a-z]+/g)
    .join('-');
  if (control.kind === 'button') {
    const icons = control.icon ? ['icon, aria-label', 'icon, title', 'icon, bare', 'icon, keyed label'] : [];
    const look = random.pick(['button', 'button', 'button', 'link', 'link', 'clickable div', ...icons]);
    const note = look.startsWith('icon') ? undefined : control.note;
    return { ...control, name, look, note, counted: control.countable && random.chance(0.5) };
  }
  const looks = ['label around', 'label for', 'aria-label', 'text beside'];
  if (control.kind === 'field') looks.push('placeholder');
  // A row has at most one input of each kind, so one without a name can still be told from the rest.
  if (!form) looks.push('unlabelled', 'unlabelled');
  // In a form, a person needs a name that can be seen.
  return { ...control, name, look: random.pick(form ? looks.filter((look) => look !== 'aria-label') : looks) };
}

function addColumns(page, random) {
  const { headers, tabular } = LAYOUTS[page.layout];
  const columns = random.some(Object.keys(DETAILS), 0, 3).map((name) => ({ type: 'detail', name }));
  const key = { type: 'key', name: page.subject.key };
  if (random.chance(0.4)) random.insert(columns, { type: 'peer', name: page.subject.peer });
  // With no header or caption, only its place says which of two names is the row's own.
  page.barePeer = tabular && !headers && columns.some(({ type }) => type === 'peer') && random.chance(0.5);
  if (tabular && !page.barePeer && random.chance(0.5)) random.insert(columns, key);
  else columns.unshift(key);
  if (tabular && random.chance(0.3)) columns.unshift({ type: 'number', name: '#' });
  for (const { kind, name, label } of page.controls.filter(({ kind }) => kind !== 'button')) {
    const column = { type: 'input', name: label, control: name };
    if (kind === 'checkbox' && random.chance(0.6)) columns.unshift(column);
    else columns.push(column);
  }
  page.columns = [...columns, { type: 'buttons', name: random.pick(['Actions', '']) }];
}

function addRecords(page, random) {
  const { form } = LAYOUTS[page.layout];
  const alone = page.layout === 'lone form' || random.chance(0.12);
  const keys = random.some(page.subject.keys, 2, form ? 3 : 6).map((pair) => random.pick(pair));
  if (random.chance(0.5)) random.insert(keys, nearKey(page, random.pick(keys)));
  for (const key of alone ? keys.slice(0, 1) : keys) page.records.push(newRecord(page, random, key));
  page.records = random.shuffle(page.records);
}

/** A page, and the record and control on it that a user is after. */
export function generatePage(random) {
  const layout = random.pick([...Object.keys(LAYOUTS), 'table', 'table']);
  const { form, noun } = LAYOUTS[layout];
  const controls = form
    ? [...random.some(FORM_INPUTS, 2, 4), ...random.some(FORM_BUTTONS, 1, 3)]
    : [...random.some(ROW_INPUTS, 0, 2), ...random.some(ROW_BUTTONS, 1, 3)];
  const page = {
    layout,
    subject: form ? SECTIONS : random.pick(SUBJECTS),
    controls: controls.map((control) => dress(control, random, { form })),
    records: [],
    columns: [],
    made: 0,
    wraps: 0,
    theme: random.between(0, 999),
    ids: { scheme: random.pick(['none', 'position', 'generated']), salt: 0, shift: 0 },
    testIds: random.chance(0.25),
    fieldNames: random.chance(0.6),
    hrefs: random.pick(['hash', 'record', 'position']),
    keyTag: random.pick(['span', 'span', 'strong', 'a']),
    inShadow: layout !== 'dialog' && random.chance(0.08),
    modal: random.chance(0.5),
    furniture: random.some(['nav', 'clock', 'advert', 'footer', ...(noun ? ['toolbar'] : [])], 1, 5),
    minute: random.between(10, 30),
  };
  addRecords(page, random);
  if (!form) addColumns(page, random);
  const record = random.pick(page.records);
  const control = random.pick(page.controls);
  record.dialog = layout === 'dialog';
  // Today's only such control may be someone else's tomorrow.
  if (random.chance(0.12)) for (const other of page.records) if (other !== record) other.own[control.name] = null;
  return { page, record, control };
}
