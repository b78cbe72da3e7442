// The functions that an exported script may need for a program's conditions, searches and derived values.
import { MOST_ROUNDS } from '../../program/wording.js';

export const PROGRAM_FUNCTIONS = {
  isSet: `/** Whether a variable is true, or has a value. */
function isSet(value) {
  return value.length > 0 && value !== 'false';
}`,

  appears: `/** Whether the element shows, once the page has loaded and had a moment more. */
async function appears(element) {
  await element.page().waitForLoadState();
  return element.first().waitFor({ timeout: 2000 }).then(() => true, () => false);
}`,

  listed: `/** What has exactly this text, in a link or a record. */
function listed(page, text) {
  return page.locator('a, tr, li, article, [role=row], [role=listitem]').getByText(text, { exact: true });
}`,

  repeat: `/** Does a step for as long as it is needed. */
async function repeat(isNeeded, step) {
  for (let round = 0; await isNeeded(); round++) {
    if (round === ${MOST_ROUNDS}) throw new Error('The search had not ended after ${MOST_ROUNDS} rounds');
    await step();
  }
}`,

  slug: String.raw`/** A text's words in lower case and without accents, with this between them. */
function slug(text, separator) {
  return (text.toLowerCase().normalize('NFD').replace(/\p{M}/gu, '').match(/[\p{L}\p{N}]+/gu) ?? []).join(separator);
}`,

  dateAs: String.raw`/** Writes a date such as 2031-05-17 by a pattern such as d MMMM yyyy. */
function dateAs(text, pattern) {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) throw new Error('Write the date ' + text + ' as in 2031-05-17');
  const [yyyy, MM, dd] = text.split('-');
  const name = (options) => new Date(text).toLocaleString('en', { ...options, timeZone: 'UTC' });
  const months = { MMMM: name({ month: 'long' }), MMM: name({ month: 'short' }) };
  const days = { EEEE: name({ weekday: 'long' }), EEE: name({ weekday: 'short' }) };
  const parts = { yyyy, yy: yyyy.slice(2), MM, M: Number(MM), dd, d: Number(dd), ...months, ...days };
  return pattern.replace(/y+|M+|d+|E+/g, (part) => parts[part]);
}`,

  monthsUntil: String.raw`/** How many months after the calendar's a date is. */
async function monthsUntil(page, date) {
  const header = page.getByText(/^\s*(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*,? \d{4}\s*$/);
  const shown = new Date('1 ' + (await header.filter({ visible: true }).innerText()));
  return (dateAs(date, 'yyyy') - shown.getFullYear()) * 12 + (dateAs(date, 'M') - 1 - shown.getMonth());
}`,

  cellIn: `/** A row's cell under this header of its table. */
async function cellIn(row, header) {
  await row.waitFor();
  const headers = await row.locator('xpath=ancestor::table[1]').locator('tr').first().locator('> *').allInnerTexts();
  const at = headers.findIndex((text) => text.trim() === header);
  if (at < 0) throw new Error('No column is headed ' + header);
  return row.locator('> *').nth(at);
}`,

  labelled: String.raw`/** The text that follows a label: in the label's own line, or in the next element. */
function labelled(page, label) {
  const holder = page.getByText(new RegExp('^\\s*' + literally(label) + '\\s*(?::|$)'));
  return holder.evaluate((node, label) => {
    const rest = node.innerText.trim().slice(label.length).replace(/^\s*:/, '');
    return (rest.trim() || node.nextSibling?.textContent.trim() || node.nextElementSibling.innerText).trim();
  }, label);
}`,
} as const;
