// Model-labelled. `rows.mjs` explains the form.
import { GONE } from './rows.mjs';

const row = (text) => `#todo-list li:has-text("${text}")`;
const checkbox = (text) => `${row(text)} input[type=checkbox]`;
const filter = (text) => `#filters a:text-is("${text}")`;
/** Learned on plain JavaScript. The frameworks share most markup, so each gets only some of the rows. */
const to = (frameworks, ...rest) => frameworks.split(' ').map((framework) => [`vanillajs ${framework}`, ...rest]);

const scene = {
  path: (framework) => `/examples/${framework}/`,
  async setUp(page) {
    for (const todo of ['Buy milk', 'Walk the dog', 'Buy milk powder', 'Pay rent']) {
      await page.fill('#new-todo', todo);
      await page.press('#new-todo', 'Enter');
      await page.waitForSelector(row(todo));
    }
    await page.click(checkbox('Pay rent'));
  },
};

// biome-ignore format: one row a line
export default {
  list: {
    ...scene,
    rows: [
      ...to('react angularjs emberjs dojo', "type 'Call Ada' in the What needs to be done? field", '#new-todo'),
      ...to('react vue emberjs knockoutjs dojo', "check the checkbox in the 'Buy milk' row", '#todo-list li:has(:text-is("Buy milk")) input[type=checkbox]'),
      ...to('angularjs backbone mithril spine', "uncheck the checkbox in the 'Pay rent' row", checkbox('Pay rent')),
      ...to('react backbone mithril dojo', 'check Mark all as complete', '#toggle-all'),
      ...to('vue emberjs mithril', 'click the Active link', filter('Active')),
      ...to('vue knockoutjs', 'click the All link', filter('All')),
      ...to('backbone spine', 'click the Completed link', filter('Completed')),
      ...to('react angularjs knockoutjs spine', 'click the Clear completed button', '#clear-completed'),
      ...to('vue backbone emberjs dojo', "double-click 'Walk the dog'", `${row('Walk the dog')} label`),
      ...to('react', 'click the Oscar Godson link', 'a:text-is("Oscar Godson")', GONE),
    ],
  },
  // The delete button shows only in the row under the pointer.
  hovered: {
    ...scene,
    hover: row('Walk the dog'),
    rows: to('vue angularjs emberjs mithril dojo', "click the delete icon in the 'Walk the dog' row", `${row('Walk the dog')} .destroy`),
  },
};
