// What can happen to a page between learning and replay. Each change edits `{ page, record, control }` in place, and
// its `when` rules out the pages on which a careful person could not tell the answer afterwards.
import { detailsFor, LAYOUTS, nearKey, newRecord, unusedKeys } from './page.mjs';
import { DETAILS } from './vocabulary.mjs';

const always = () => true;
const owned = ({ page }) => Boolean(LAYOUTS[page.layout].noun);
const inRows = ({ page }) => !LAYOUTS[page.layout].form;
const columnsAreNamed = (scene) => inRows(scene) && !scene.page.barePeer;
const hasText = ({ control }) => ['button', 'link', 'clickable div'].includes(control.look);
const othersOf = ({ page, record }) => page.records.filter((other) => other !== record);
const hasOthers = (scene) => othersOf(scene).length > 0;

function addRecord({ page }, random, key = random.pick(unusedKeys(page))) {
  const added = newRecord(page, random, key);
  random.insert(page.records, added);
  return added;
}

function reorder(items, random) {
  const shuffled = random.shuffle(items);
  return shuffled.every((item, index) => item === items[index]) ? shuffled.reverse() : shuffled;
}

function removeRecord(scene) {
  scene.page.records = othersOf(scene);
}

const change = (when, apply) => ({ when, apply });

export const KEEPING = {
  'wrap all records': change(always, ({ page }, random) => {
    page.wraps += random.between(1, 2);
  }),
  'wrap one record': change(hasOthers, ({ page, record }, random) => {
    (random.chance(0.6) ? record : random.pick(page.records)).wraps++;
  }),
  're-sort': change(hasOthers, ({ page }, random) => {
    page.records = reorder(page.records, random);
  }),
  restyle: change(always, ({ page }, random) => {
    page.theme += random.between(1, 5);
  }),
  'new ids': change(always, ({ page }) => {
    page.ids = { ...page.ids, scheme: 'generated', salt: page.ids.salt + 1 };
  }),
  'swap ids': change(
    ({ page }) => page.ids.scheme !== 'none',
    ({ page }, random) => {
      page.ids.shift = random.pick([1, page.controls.length]);
    },
  ),
  'add other records': change(owned, (scene, random) => {
    const near = nearKey(scene.page, scene.record.key);
    if (unusedKeys(scene.page).includes(near) && random.chance(0.5)) addRecord(scene, random, near);
    for (let left = random.between(1, 3); left > 0; left--) addRecord(scene, random);
  }),
  'remove other records': change(hasOthers, (scene, random) => {
    const gone = random.some(othersOf(scene), 1, 6);
    scene.page.records = scene.page.records.filter((record) => !gone.includes(record));
  }),
  'swap columns': change(columnsAreNamed, ({ page }, random) => {
    // Outside a table nothing but coming first marks the key as the record's title.
    const fixed = LAYOUTS[page.layout].tabular ? 0 : page.columns.findIndex(({ type }) => type === 'key') + 1;
    page.columns = [...page.columns.slice(0, fixed), ...reorder(page.columns.slice(fixed), random)];
  }),
  'add a column': change(columnsAreNamed, ({ page }, random) => {
    const absent = Object.keys(DETAILS).filter((name) => !page.columns.some((column) => column.name === name));
    const column = { type: 'detail', name: random.pick(absent) };
    if (LAYOUTS[page.layout].tabular) random.insert(page.columns, column);
    else page.columns.splice(-1, 0, column);
  }),
  'swap controls': change(always, ({ page }, random) => {
    page.controls = reorder(page.controls, random);
  }),
  'change other cells': change(inRows, ({ page }, random) => {
    for (const record of page.records) {
      record.details = detailsFor(random);
      record.peer = random.pick(othersOf({ page, record }))?.key ?? 'None';
    }
  }),
  'new banner or advert': change(always, ({ page, record }, random) => {
    page.furniture.push(random.pick(['banner', 'second advert', 'notice']));
    page.noticeAbout = record.key;
  }),
  'case or punctuation': change(
    ({ control }) => !['icon, bare', 'unlabelled'].includes(control.look),
    ({ control }, random) => {
      const { label, kind } = control;
      const marks = kind === 'button' ? ['…', '!', ' »'] : [':', ' *'];
      control.label = random.pick([label.toUpperCase(), label.toLowerCase(), label + random.pick(marks)]);
    },
  ),
  counter: change(
    ({ control }) => control.countable,
    ({ page, control }, random) => {
      control.counted = !control.counted || random.chance(0.8);
      for (const record of page.records) record.count += random.between(1, 9);
    },
  ),
  'button to link': change(
    ({ control }) => control.look === 'button',
    ({ control }) => {
      control.look = 'link';
    },
  ),
  'table to cards': change(
    ({ page }) => LAYOUTS[page.layout].tabular && !page.barePeer,
    ({ page }) => {
      if (LAYOUTS[page.layout].headers)
        for (const control of page.controls) if (control.look === 'unlabelled') control.look = 'text beside';
      page.layout = 'cards';
    },
  ),
  'name takes in text beside it': change(
    (scene) => hasText(scene) && (scene.control.note || inRows(scene)),
    ({ control }) => {
      control.takesIn = control.note ? 'note' : 'key';
    },
  ),
  'new label, same field name': change(
    ({ page, control }) => page.fieldNames && control.synonym && control.look !== 'unlabelled',
    ({ control }) => {
      control.label = control.synonym;
    },
  ),
};

export const DESTROYING = {
  'remove the record': change(owned, removeRecord),
  'remove its control': change(always, ({ record, control }) => {
    record.own[control.name] = null;
  }),
  // A link that keeps its address is the same link under any words, so links are left out.
  'relabel the button': change(
    ({ control }) => control.kind === 'button' && control.look !== 'link',
    ({ record, control }, random) => {
      const other = { label: random.pick(control.others), icon: 'lock' };
      if (random.chance(0.5)) record.own[control.name] = other;
      else Object.assign(control, other);
    },
  ),
  // A person takes an open dialog over a section of the same name behind it.
  'duplicate the key': change(
    (scene) => owned(scene) && !scene.record.dialog,
    (scene, random) => addRecord(scene, random, scene.record.key),
  ),
  'near key': change(owned, (scene) => {
    const near = nearKey(scene.page, scene.record.key);
    scene.page.records = scene.page.records.filter(({ key }) => key !== near);
    for (const other of scene.page.records) if (other.peer === scene.record.key) other.peer = near;
    Object.assign(scene.record, { key: near, peer: 'None' });
  }),
  'key only in another column': change(
    ({ page }) => page.columns.some(({ type }) => type === 'peer'),
    (scene, random) => {
      const heir = random.pick(othersOf(scene)) ?? addRecord(scene, random);
      removeRecord(scene);
      for (const other of scene.page.records) if (other.peer === scene.record.key) other.peer = 'None';
      Object.assign(heir, { peer: scene.record.key, own: {} });
    },
  ),
  'move the control': change(
    (scene) => owned(scene) && !inRows(scene),
    (scene, random) => {
      const { page, record, control } = scene;
      const home = addRecord(scene, random);
      home.dialog = random.chance(0.4);
      home.idsOf = record.id;
      for (const { name } of page.controls) if (name !== control.name) home.own[name] = null;
      record.own[control.name] = null;
      if (home.dialog && record.dialog) removeRecord(scene);
    },
  ),
};
