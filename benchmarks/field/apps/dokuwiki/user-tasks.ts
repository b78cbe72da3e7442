import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import type { Task } from '../../app.js';
import { follow, taskOn } from '../authoring.js';
import { type Data, get, members } from './data.js';
import {
  ADMINISTRATION,
  account,
  button,
  findUsers,
  HOME,
  link,
  signIn,
  submitWith,
  USER_MANAGER,
  userRow,
} from './steps.js';

const task = taskOn<Data>();

export const userTasks: Task<Data>[] = [
  task({
    name: 'sign in',
    kind: 'sign in',
    start: HOME,
    signedOut: true,
    secrets: ['password'],
    values: ['maren', 'aberg', 'cokafor', 'hquinn', 'aberger', 'kberg'].map(account),
    async script(page, { username, password }) {
      await follow(link(page, 'Log In'));
      await signIn(page, username, password);
    },
    expected() {},
    verify: ({ text }, { username }) => assert.match(text, new RegExp(`Logged in as:.*\\(${username}\\)`)),
  }),
  task({
    name: 'add a user',
    kind: 'create',
    start: ADMINISTRATION,
    secrets: ['password'],
    values: [
      { login: 'lnovak', name: 'Lena Novak', group: 'guides', password: 'gull-and-anchor-4' },
      { login: 'ooneill', name: "Owen O'Neill", group: 'retail', password: 'brass-bell-77' },
      { login: 'zmoreau', name: 'Zoé Moreau', group: 'library', password: 'north-pier-12' },
      { login: 'pdas', name: 'Priya Das', group: 'curators', password: 'low-water-930' },
      { login: 'tvanloon', name: 'Teun van Loon', group: 'workshop', password: 'tar-and-twine-6' },
      { login: 'sibarra', name: 'Sol Ibarra', group: 'volunteers', password: 'spring-tide-58' },
    ].map((values) => ({ ...values, email: `${values.login}@staff.example` })),
    async script(page, { login, name, email, group, password }) {
      await follow(link(page, 'User Manager'));
      await page.getByLabel('User:', { exact: true }).fill(login);
      await page.getByLabel('Password').fill(password);
      await page.getByLabel('once again').fill(password);
      await page.getByLabel('Real Name').fill(name);
      await page.getByLabel('Email').fill(email);
      await page.getByLabel('Groups').fill(group);
      await button(page, 'Add').click();
      await page.getByText('User added successfully').waitFor();
    },
    expected({ users }, { login, name, email, group, password }) {
      users[login] = { passwordHash: createHash('sha1').update(password).digest('hex'), name, email, groups: [group] };
    },
  }),
  task({
    name: "replace a user's groups",
    kind: 'list of values',
    start: USER_MANAGER,
    values: [
      { login: 'gberg', groups: ['user', 'library'] },
      { login: 'kquinn', groups: ['user', 'guides', 'retail'] },
      { login: 'aokafor', groups: ['alumni'] },
      { login: 'hberger', groups: ['user', 'curators', 'library', 'trustees'] },
      { login: 'dberg', groups: ['volunteers', 'guides'] },
      { login: 'iquinn', groups: ['user', 'workshop', 'wardens'] },
    ],
    async script(page, { login, groups }) {
      await findUsers(page, 'userid', login);
      await follow(link(page, login));
      // The page glides down to the form, so a click on its button could miss.
      await submitWith(page.locator('#modify_usergroups'), groups.join(','));
      await page.getByText('User updated successfully').waitFor();
    },
    expected: ({ users }, { login, groups }) => Object.assign(get(users, login), { groups }),
  }),
  task({
    name: 'delete several users',
    kind: 'bulk action',
    start: USER_MANAGER,
    values: [
      { logins: ['aberg', 'bquinn'] },
      { logins: ['cberger', 'cokafor', 'dberg'] },
      { logins: ['eokafor'] },
      { logins: ['bberg', 'equinn'] },
      { logins: ['aquinn', 'bokafor', 'cberg', 'dquinn'] },
      { logins: ['dberger', 'eberg'] },
    ],
    async script(page, { logins }) {
      for (const login of logins) await userRow(page, login).getByRole('checkbox').check();
      page.once('dialog', (dialog) => void dialog.accept());
      await button(page, 'Delete Selected').click();
      await page.getByText('users deleted').waitFor();
    },
    expected({ users }, { logins }) {
      for (const login of logins) delete users[login];
    },
  }),
  task({
    name: "export a group's members",
    kind: 'export',
    start: USER_MANAGER,
    values: ['guides', 'retail', 'curators', 'volunteers', 'library', 'admin'].map((group) => ({ group })),
    async script(page, { group }) {
      await findUsers(page, 'usergroups', group);
      await Promise.all([page.waitForEvent('download'), button(page, 'Export Filtered User list (CSV)').click()]);
    },
    expected() {},
    verify({ data, downloads }, { group }) {
      assert.equal(downloads.length, 1);
      const [, ...rows] = String(downloads[0]?.content).trim().split('\n');
      assert.deepEqual(
        rows.map((row) => row.split(',')[0]),
        members(data, group).map(({ login }) => login),
      );
    },
  }),
];
