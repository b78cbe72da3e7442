import { contentOf, type Task } from '../../app.js';
import { follow, taskOn } from '../authoring.js';
import { type Data, get } from './data.js';
import { ADMINISTRATION, button, content, HOME, link, saveSettings } from './steps.js';

const task = taskOn<Data>();

const PERMISSION_LEVELS = { None: 0, Read: 1, Edit: 2, Create: 4, Upload: 8, Delete: 16 };

export const adminTasks: Task<Data>[] = [
  task({
    name: 'upload a file to a namespace',
    kind: 'upload',
    start: HOME,
    files: ['file'],
    values: [
      { namespace: 'rooms', file: 'humidity.csv' },
      { namespace: 'events', file: 'running-order.txt' },
      { namespace: 'policies', file: 'loan-form.txt' },
      { namespace: 'events', file: 'guests.csv' },
      { namespace: 'rooms', file: 'labels.txt' },
      { namespace: 'policies', file: 'fire-wardens.csv' },
    ],
    async script(page, { namespace, file }) {
      await follow(link(page, 'Media Manager'));
      await link(page.locator('#media__tree'), namespace).click();
      await page.getByRole('heading', { name: `Files in ${namespace}` }).waitFor();
      await link(page, 'Upload').click();
      await page.locator('.qq-upload-button input').setInputFiles(file);
      await button(page, 'Upload').click();
      await page.locator('.qq-upload-success').waitFor();
    },
    expected({ media }, { namespace, file }) {
      media[`${namespace}:${file}`] = contentOf(file);
    },
  }),
  task({
    name: "set a group's permission on a namespace",
    kind: 'settings',
    start: ADMINISTRATION,
    values: [
      { namespace: 'events', group: 'volunteers', permission: 'Create' },
      { namespace: 'policies', group: 'retail', permission: 'Read' },
      { namespace: 'rooms', group: 'workshop', permission: 'Upload' },
      { namespace: 'policies', group: 'library', permission: 'Delete' },
      { namespace: 'events', group: 'guides', permission: 'Edit' },
      { namespace: 'rooms', group: 'visitors', permission: 'Read' },
    ],
    async script(page, { namespace, group, permission }) {
      await follow(link(page, 'Access Control List Management'));
      await link(page.locator('#acl__tree'), namespace).click();
      await page.locator('select[name=acl_t]').selectOption({ label: 'Group:' });
      await page.locator('#acl__user').getByRole('textbox').fill(group);
      await button(page, 'Select').click();
      const rule = page.locator('#acl__info');
      await rule.getByText(`Members of group ${group} currently`).waitFor();
      await rule.getByLabel(permission).check();
      await follow(button(page, 'Save'));
    },
    expected({ rules }, { namespace, group, permission }) {
      rules[`${namespace}:* @${group}`] = get(PERMISSION_LEVELS, permission);
    },
  }),
  task({
    name: 'change the title and display settings',
    kind: 'settings',
    start: ADMINISTRATION,
    values: [
      { title: 'Harbour Museum staff', recent: 30, depth: '2', trail: true },
      { title: 'Crew notes', recent: 15, depth: '4', trail: false },
      { title: 'Musée du port', recent: 50, depth: '5', trail: true },
      { title: 'Handbook 2027', recent: 25, depth: '1', trail: true },
      { title: 'Ships & stories', recent: 10, depth: '2', trail: false },
      { title: 'The logbook', recent: 40, depth: '4', trail: false },
    ],
    async script(page, { title, recent, depth, trail }) {
      await follow(link(content(page), 'Configuration Settings'));
      await page.getByLabel('Wiki title aka').fill(title);
      await page.getByLabel('Number of entries per page in the recent changes').fill(String(recent));
      await page.getByLabel('Maximum level for table of contents').selectOption(depth);
      await page.getByLabel('Use hierarchical breadcrumbs').setChecked(trail);
      await saveSettings(page);
    },
    expected({ settings }, { title, recent, depth, trail }) {
      Object.assign(settings, { title, recent: String(recent), maxtoclevel: depth, youarehere: trail ? '1' : '0' });
    },
  }),
  task({
    name: 'change or clear the tagline',
    kind: 'blank value',
    start: ADMINISTRATION,
    values: ['All hands welcome', '', 'Since 1894', '', 'Ask, then write it down', ''].map((tagline) => ({ tagline })),
    async script(page, { tagline }) {
      await follow(link(content(page), 'Configuration Settings'));
      await page.getByLabel('Tagline').fill(tagline);
      await saveSettings(page);
    },
    expected: ({ settings }, { tagline }) => Object.assign(settings, { tagline }),
  }),
];
