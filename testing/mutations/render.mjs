// A whole page as HTML: its records, and the furniture round them.
import { classOf, mark } from './render-control.mjs';
import { renderDialog, renderRecords, shadow } from './render-records.mjs';

const link = (text) => `<a href="/${text.toLowerCase().replace(' ', '-')}"${mark('button', text)}>${text}</a>`;
const button = (text) => `<button type="button"${mark('button', `page.${text}`)}>${text}</button>`;

const ABOVE = {
  banner: () => `<div role="alert">We use cookies. ${button('Accept')} ${button('Decline')}</div>`,
  nav: () => `<nav><ul>${['Overview', 'Reports', 'Help'].map((text) => `<li>${link(text)}</li>`).join('')}</ul></nav>`,
  clock: ({ minute }) => `<header>Last sync <time>09:${minute}</time></header>`,
  advert: ({ minute }) => `<aside><h2>${minute}% off today</h2><p>While stocks last</p>${link('Shop now')}</aside>`,
};

const INSIDE = {
  'second advert': () => `<div><h3>Try Premium</h3><p>First month free</p>${button('Start trial')}</div>`,
  notice: ({ noticeAbout }) => `<div role="status"><b>${noticeAbout}</b> was viewed today. ${button('Dismiss')}</div>`,
  // The same words as a record's button, for the page as a whole.
  toolbar: ({ controls }) =>
    `<div role="toolbar">${button('New')} ${button(controls.findLast(({ kind }) => kind === 'button').label)}</div>`,
};

const BELOW = { footer: () => `<footer>© Example Ltd ${link('Privacy')} ${link('Terms')}</footer>` };

const furniture = (page, pieces) =>
  Object.entries(pieces)
    .map(([name, draw]) => (page.furniture.includes(name) ? draw(page) : ''))
    .join('');

const marksIn = (html) => [...html.matchAll(/data-mark="(\w+) ([^"]+)"/g)].map(([, kind, id]) => ({ kind, id }));

export const withoutMarks = (html) => html.replace(/ data-mark="[^"]+"/g, '');

/** The HTML, and its controls in document order: all of them, and those in a dialog. */
export function render(page) {
  const records = page.inShadow ? shadow('app-view', renderRecords(page)) : renderRecords(page);
  const open = page.records.find(({ dialog }) => dialog);
  const dialog = open ? renderDialog(page, open) : '';
  const font = `font:${13 + (page.theme % 4)}px ${page.theme % 2 ? 'serif' : 'sans-serif'}`;
  const main = `<main${classOf(page, 'page')} style="${font}"><h1>${page.subject.title}</h1>${furniture(page, INSIDE)}${records}</main>`;
  const html = furniture(page, ABOVE) + main + furniture(page, BELOW) + dialog;
  return { html, marks: marksIn(html), dialogMarks: marksIn(dialog) };
}
