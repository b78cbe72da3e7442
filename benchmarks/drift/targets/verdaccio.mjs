// Model-labelled. `rows.mjs` explains the form.
import { GONE } from './rows.mjs';

const id = (name) => `[data-testid=${name}]`;
const link = (address) => `a[href="${address}"]`;
const download = (name) => `.package:has(a[href$="/detail/${name}"]) [aria-label^=Download]`;
const detail = '/-/web/detail/acme-router';
const click = (selector) => (page) => page.click(selector);

// biome-ignore format: one row a line
export default {
  packages: {
    path: '/',
    setUp: (page) => page.waitForSelector(link(detail)),
    rows: [
      ['4 5 6', 'click the Login button', id('header--button-login')],
      ['4 5 6', "type 'acme' in the Search Packages field", '[placeholder="Search Packages"]'],
      ['4 5 6', 'click the info icon in the header', id('header--tooltip-info')],
      ['4 5 6', 'click the sun icon in the header', '#header--button-registryInfo + button', id('header--button--light')],
      ['5 6', 'click the settings icon in the header', id('header--tooltip-settings')],
      ['4 5', 'click the help icon in the header', id('header--tooltip-documentation'), GONE],
      ['4 5', "type 'German' in the language field", 'header input:not([placeholder])', GONE],
      ['4 5 6', 'click the acme-logger link', link('/-/web/detail/acme-logger')],
      ['4 5 6', "click the Homepage icon in the 'acme-router' row", link('https://example.com/acme-router')],
      ['4 5 6', "click the Download icon in the 'acme-logger' row", download('acme-logger')],
    ],
  },
  login: {
    path: '/',
    setUp: click(id('header--button-login')),
    rows: [
      ['4 5 6', "type 'ada' in the Username field", '#login--dialog-username'],
      ['4 5 6', "type 'hunter2' in the Password field", '#login--dialog-password'],
      ['4 5 6', 'click the close icon of the dialog', id('close-login-dialog-button')],
    ],
  },
  credentials: {
    path: '/',
    async setUp(page) {
      await page.click(id('header--button-login'));
      await page.fill('#login--dialog-username', 'ada');
      await page.fill('#login--dialog-password', 'hunter2');
    },
    rows: [['4 5 6', 'click the Login button in the dialog', '#login--dialog-button-submit']],
  },
  info: {
    path: '/',
    setUp: click(id('header--tooltip-info')),
    rows: [
      ['4 5', 'click the Yarn tab', id('yarn-tab'), GONE],
      ['4 5', 'click the Close button', '#registryInfo--dialog-close'],
      ['5 6', 'click the Security policy link', 'a:has-text("Security policy")'],
      ['5 6', 'click the Twitter community link', 'a:has-text("Twitter community")', GONE],
    ],
  },
  settings: {
    path: '/',
    setUp: click(id('header--tooltip-settings')),
    rows: [
      ['5 6', 'click the Translations tab', '#simple-tab-1'],
      ['5 6', 'click yarn', '#panel2a-header'],
    ],
  },
  package: {
    path: detail,
    setUp: (page) => page.waitForSelector(link('https://example.com/guide')),
    rows: [
      ['4 5 6', 'click the Versions tab', '#versions-tab'],
      ['4 5 6', 'click the Open an issue icon', link('https://example.com/acme-router/bugs')],
      ['4 5 6', 'click the Download tarball button', '[title="Download tarball"]', id('download-tarball-btn')],
      ['4 5 6', "click the copy icon in the 'yarn add' row", `${id('installListItem-yarn')} button`, id('installYarn')],
      ['5 6', 'click the View manifest button', id('raw-btn')],
      ['4 5', 'click the guide link', link('https://example.com/guide')],
    ],
  },
  dependencies: {
    path: detail,
    setUp: click('#dependencies-tab'),
    rows: [['4 5 6', 'click the acme-logger dependency', '.dep-tag:has-text("acme-logger")']],
  },
  versions: {
    path: '/-/web/detail/acme-logger',
    setUp: click('#versions-tab'),
    rows: [['4 5 6', 'click the 1.0.0 link', link('/-/web/detail/acme-logger/v/1.0.0')]],
  },
};
