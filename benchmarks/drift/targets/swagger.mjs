// Model-labelled. `rows.mjs` explains the form.
const list = '#operations-books-listBooks';
const add = '#operations-books-addBook';
const remove = '#operations-books-deleteBook';
const cancel = '#operations-orders-cancelOrder';
const basic = '.auth-container:has([name=username])';
const key = '.auth-container:has-text("X-Key")';
const bar = (operation) => `${operation} .opblock-summary-control`;
/** Version 5 moves the bar's arrow into a button of its own, which does the same. */
const barOrArrow = (operation) => [bar(operation), `${operation} .opblock-control-arrow`];

async function open(page, ...operations) {
  for (const operation of operations) {
    await page.click(`${operation} .opblock-summary-method`);
    await page.waitForSelector(`${operation} .try-out__btn`);
  }
}

async function tryOut(page) {
  await open(page, list, add, remove);
  for (const operation of [list, add, remove]) await page.click(`${operation} .try-out__btn`);
}

// biome-ignore format: one row a line
export default {
  overview: {
    path: '/',
    setUp: (page) => page.waitForSelector('.model-box-control'),
    rows: [
      ['3 4 5', 'click the Authorize button', '.btn.authorize'],
      ['3 4', 'click the Explore button', '.download-url-button'],
      ['4 5', "type '/other.json' in the address field of the top bar", '.download-url-input'],
      ['3 4 5', "type 'books' in the Filter by tag field", '.operation-filter-input'],
      ['3 4 5', "select '/sandbox' in Servers", '.servers select'],
      ['3 4 5', 'click the POST /books operation', bar(add), bar(add), barOrArrow(add)],
      ['3 4 5', 'click the DELETE /books/{bookId} operation', bar(remove), bar(remove), barOrArrow(remove)],
      ['3 4 5', "click the lock icon in the 'Cancel an order' row", `${cancel} .authorization__btn`],
      ['3 4 5', "click the collapse arrow in the 'orders' section", '#operations-tag-orders .expand-operation'],
      ['4 5', 'click the Order schema', '#model-Order .model-box-control'],
      ['3 4', 'click the Terms of service link', '.info__tos a'],
    ],
  },
  opened: {
    path: '/',
    setUp: (page) => open(page, list, remove),
    rows: [
      ['3 4 5', "click Try it out in the 'Remove a book' section", `${remove} .try-out__btn`],
      ['3 4 5', "click the Schema tab in the 'List books' section", `${list} [role=tab]:text-is("Schema")`],
    ],
  },
  trying: {
    path: '/',
    setUp: tryOut,
    rows: [
      ['3 4 5', "type 'Austen' in the author field", `${list} [placeholder=author]`],
      ['4 5', "type '7' in the bookId field", `${remove} [placeholder=bookId]`],
      ['3 4 5', "select 'ebook' in the 'format' row", `${list} .parameters select`],
      ['3 4 5', "type '[]' in the Request body field", `${add} textarea`],
      ['4 5', "select 'application/xml' in Request content type", `${add} .body-param-content-type select`],
      ['3 4 5', "click Execute in the 'Add a book' section", `${add} .execute`],
      ['3 4', "click Cancel in the 'List books' section", `${list} .try-out__btn`],
    ],
  },
  executed: {
    path: '/',
    async setUp(page) {
      await open(page, list);
      await page.click(`${list} .try-out__btn`);
      await page.click(`${list} .execute`);
      await page.waitForSelector('.download-contents');
    },
    rows: [
      ['3 4', 'click the Clear button', '.btn-clear'],
      ['3 4 5', "click the copy icon in the 'Curl' section", '.curl-command button'],
      ['4 5', 'click Download', '.download-contents'],
    ],
  },
  authorize: {
    path: '/',
    setUp: (page) => page.click('.btn.authorize'),
    rows: [
      ['3 4 5', "type 'k-123' in the Value field", `${key} input`],
      ['3 4 5', "type 'ada' in the Username field", '[name=username]'],
      ['3 4', "type 'hunter2' in the Password field", '[name=password]'],
      ['3 4 5', "click Authorize in the 'basic' section", `${basic} .authorize`],
      ['4 5', 'click the close icon of the dialog', '.close-modal'],
    ],
  },
};
