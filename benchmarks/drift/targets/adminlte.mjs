// Model-labelled. `rows.mjs` explains the form.
import { GONE } from './rows.mjs';

const at = (older, newest) => (version) => (version === '4' ? `/${newest}.html` : `/pages/${older}.html`);
const card = (title) => `:is(.box, .card):has(:is(.box-title, .card-title):text-is("${title}"))`;
const tool = (title, kind) =>
  `${card(title)} :is([data-widget=${kind}], [data-card-widget=${kind}], [data-lte-toggle=card-${kind}])`;
const menu = (text) => `:is(.sidebar-menu, .nav-sidebar) > li > a:has-text("${text}")`;
const button = (text) => `:is(.content-wrapper, .app-content) .btn:has-text("${text}")`;
const folder = (text) => `${card('Folders')} a:has-text("${text}")`;
const labelled = (text) => `.form-group:has(> label:text-is("${text}")) > .form-control`;
const refresh = '.mailbox-controls:not(.box-footer *, .card-footer *) button:has(.fa-refresh, .fa-sync-alt)';
const refreshBelow = ':is(.box-footer, .card-footer) button:has(.fa-refresh, .fa-sync-alt)';

// biome-ignore format: one row a line
export default {
  dashboard: {
    path: '/index.html',
    rows: [
      ['2 3 4', 'click the menu icon in the top bar', '.sidebar-toggle', '[data-widget=pushmenu]', '[data-lte-toggle=sidebar]'],
      ['2 3 4', 'click the bell icon', '.notifications-menu > a', '.nav-link:has(.fa-bell)', '.nav-link:has(.bi-bell-fill)'],
      ['2 3', 'click the flag icon in the top bar', '.tasks-menu > a', GONE],
      ['2 3 4', "type 'mail' in the Search field of the sidebar", '[name=q]', '.form-control-sidebar', GONE],
      ['2 3 4', 'click the Dashboard v2 link', 'aside a:has-text("Dashboard v2")'],
      ['2 3 4', 'click Layout Options in the sidebar', menu('Layout Options')],
      ['2 3', 'click Calendar in the sidebar', menu('Calendar')],
      ['2 3 4', 'click Charts in the sidebar', menu('Charts'), menu('Charts'), GONE],
      ['3 4', 'click Forms in the sidebar', menu('Forms')],
      ['3 4', 'click the Contact link', '.main-header a:text-is("Contact")', GONE],
      ['2 3 4', "click More info in the 'Bounce Rate' card", '.small-box:has-text("Bounce Rate") a'],
      ['2 3 4', 'click the Donut tab', '[href="#sales-chart"]', '[href="#sales-chart"]', GONE],
      ['2 3 4', "check the checkbox in the 'Design a nice theme' row", '.todo-list li:has-text("nice theme") input', '#todoCheck1', GONE],
      ['2 3', 'click the Add item button', button('Add item')],
      ['2 3', "click Send in the 'Quick Email' card", '#sendEmail', GONE],
      ['2 3 4', "click the collapse icon in the 'Sales Graph' card", tool('Sales Graph', 'collapse'), tool('Sales Graph', 'collapse'), GONE],
      ['3 4', "type 'Hello' in the Type Message field", '[name=message]'],
    ],
  },
  reports: {
    path: '/index2.html',
    rows: [
      ['2 3 4', "click the close icon in the 'Latest Orders' card", tool('Latest Orders', 'remove')],
      ['2 3 4', "click the collapse icon in the 'Browser Usage' card", tool('Browser Usage', 'collapse')],
      ['2 3 4', "click the wrench icon in the 'Monthly Recap Report' card", `${card('Monthly Recap Report')} .dropdown-toggle`],
      ['2 3 4', "click Send in the 'Direct Chat' card", '.direct-chat form button'],
      ['2 3 4', 'click Place New Order', button('Place New Order')],
      ['3 4', 'click the View All Users link', 'a:text-is("View All Users")'],
      ['2 3 4', 'click the Samsung TV link', 'a:has-text("Samsung TV")'],
    ],
  },
  login: {
    path: at('examples/login', 'examples/login'),
    rows: [
      ['2 3 4', "type 'ada@example.com' in the Email field", '[type=email]'],
      ['2 3 4', "type 'hunter2' in the Password field", '[type=password]'],
      ['2 3 4', 'check Remember Me', '[type=checkbox]'],
      ['2 3 4', 'click the Sign In button', '[type=submit]'],
      ['2 3', 'click the I forgot my password link', 'a:has-text("I forgot")'],
      ['3 4', 'click Sign in using Facebook', 'a:has-text("Facebook")'],
    ],
  },
  register: {
    path: at('examples/register', 'examples/register'),
    rows: [
      ['3 4', "type 'Ada Acme' in the Full name field", '[type=text]'],
      ['2 3 4', "type 'hunter2' in the Retype password field", '[placeholder^=Retype]', '[placeholder^=Retype]', GONE],
      ['3 4', 'check I agree to the terms', '[type=checkbox]'],
      // In 4 this form's submit button reads "Sign In".
      ['2 3 4', 'click the Register button', '[type=submit]'],
    ],
  },
  lockscreen: {
    path: at('examples/lockscreen', 'examples/lockscreen'),
    rows: [['2 3 4', 'click the arrow button beside the password', 'form button']],
  },
  inbox: {
    path: at('mailbox/mailbox', 'mailbox/inbox'),
    rows: [
      ['2 3 4', 'click the Compose button', button('Compose')],
      ['2 3 4', "type 'invoice' in the Search Mail field", '[placeholder^="Search Mail" i]'],
      ['3 4', "click Drafts in the 'Folders' card", folder('Drafts')],
      ['2 3 4', "click Important in the 'Labels' card", `${card('Labels')} a:has-text("Important")`, `${card('Labels')} a:has-text("Important")`, GONE],
      ['2 3 4', 'click the refresh icon', [refresh, refreshBelow], [refresh, refreshBelow], '[title=Refresh]'],
    ],
  },
  compose: {
    path: at('mailbox/compose', 'mailbox/compose'),
    rows: [
      ['2 3 4', "type 'ada@example.com' in the To field", '[placeholder="To:"]', '[placeholder="To:"]', '#mail-to'],
      ['3 4', "type 'Lunch' in the Subject field", '[placeholder="Subject:"]', '#mail-subject'],
      ['2 3 4', 'click the Draft button', button('Draft')],
      ['3 4', 'click the Send button', button('Send')],
    ],
  },
  message: {
    path: at('mailbox/read-mail', 'mailbox/read'),
    rows: [
      ['2 3 4', 'click the Next arrow', '[data-original-title=Next]', '[title=Next]'],
      ['3 4', 'click the Reply button below the message', '.card-footer .btn:has-text("Reply")'],
      ['2 3 4', "click the download icon in the 'photo1.png' card", 'li:has-text("photo1.png") .btn', 'li:has-text("photo1.png") .btn', GONE],
    ],
  },
  invoice: {
    path: at('examples/invoice', 'pages/invoice'),
    rows: [
      ['3 4', 'click Print', button('Print')],
      ['2 3 4', 'click the Submit Payment button', button('Submit Payment'), button('Submit Payment'), GONE],
    ],
  },
  profile: {
    path: at('examples/profile', 'pages/profile'),
    rows: [
      ['3 4', 'click Follow', button('Follow')],
      ['2 3 4', 'click the Settings tab', '[href="#settings"]', '[href="#settings"]', '#settings-tab'],
      // In 4 the only Like is on someone else's post.
      ['2 3 4', "click Like in the 'Adam Jones' post", '.post:has-text("Adam Jones") a:has-text("Like")', '.post:has-text("Adam Jones") a:has-text("Like")', GONE],
    ],
  },
  tables: {
    path: at('tables/simple', 'tables/simple'),
    rows: [['2 3 4', "click page 2 in the 'Bordered Table' card", `${card('Bordered Table')} a:text-is("2")`]],
  },
  data: {
    path: at('tables/data', 'tables/data'),
    rows: [
      ['2 3', "type 'Gecko' in the Search field of the table", '#example1_filter input'],
      ['2 3', "select '25' in Show entries", '[name=example1_length]', GONE],
    ],
  },
  form: {
    path: at('forms/general', 'forms/elements'),
    rows: [
      ['2 3 4', "type 'ada@example.com' in the Email address field", '#exampleInputEmail1'],
      ['2 3 4', "type 'hunter2' in the Password field in the 'Horizontal Form' card", '#inputPassword3', '#inputPassword3', GONE],
      ['2 3 4', 'check Check me out', `${card('Quick Example')} [type=checkbox]`],
      ['2 3 4', 'click the Submit button', button('Submit')],
      ['2 3', "click Cancel in the 'Horizontal Form' card", button('Cancel')],
      ['2 3', "type 'Notes' in the Textarea field", labelled('Textarea')],
      ['2 3', "select 'option 3' in Select", labelled('Select')],
      ['2 3', "check the radio button in the 'Input Addon' card", `${card('Input Addon')} [type=radio]`],
    ],
  },
};
