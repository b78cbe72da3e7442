// A page's records as HTML, in each layout.
import { LAYOUTS } from './page.mjs';
import { token } from './random.mjs';
import { classOf, mark, renderControl } from './render-control.mjs';

const each = (items, draw) => items.map(draw).join('');
const wrap = (html, times, style = '') => `<div${style}>`.repeat(times) + html + '</div>'.repeat(times);
const box = (page) => ` style="border:1px solid #ccc;margin:6px;padding:${4 + (page.theme % 7)}px"`;
const LINE = ' style="display:flex;gap:14px;padding:4px"';

export const shadow = (tag, html) =>
  `<${tag} style="display:block"><template shadowrootmode="open">${html}</template></${tag}>`;

function buttons(page, record) {
  const all = page.controls.filter(({ kind }) => kind === 'button');
  return all.map((control) => renderControl(page, record, control)).join(' ');
}

function cell(page, record, { type, name, control }) {
  if (type === 'number') return String(page.records.indexOf(record) + 1);
  if (type === 'detail') return record.details[name];
  if (type === 'buttons') return buttons(page, record);
  if (type === 'input')
    return renderControl(
      page,
      record,
      page.controls.find((one) => one.name === control),
    );
  if (type === 'peer')
    return LAYOUTS[page.layout].headers || page.barePeer ? record.peer : `${name}: <span>${record.peer}</span>`;
  if (page.keyTag === 'a')
    return `<a href="/items/${token(record.id)}"${mark('button', `${record.id}.key`)}>${record.key}</a>`;
  return page.keyTag === 'strong' ? `<strong>${record.key}</strong>` : record.key;
}

const wrapsOf = (page, record) => page.wraps + record.wraps;

function cells(page, record, tag, more = '', wraps = 0) {
  return each(
    page.columns,
    (column) => `<${tag}${more}${classOf(page, column.type)}>${wrap(cell(page, record, column), wraps)}</${tag}>`,
  );
}

function table(page) {
  const head = `<thead><tr>${each(page.columns, ({ name }) => `<th>${name}</th>`)}</tr></thead>`;
  const row = (record) => `<tr${classOf(page, 'row')}>${cells(page, record, 'td', '', wrapsOf(page, record))}</tr>`;
  const body = `<tbody>${each(page.records, row)}</tbody>`;
  return `<table${classOf(page, 'table')}>${LAYOUTS[page.layout].headers ? head : ''}${body}</table>`;
}

function ariaGrid(page) {
  const style = ` style="display:grid;grid-template-columns:repeat(${page.columns.length},1fr)"`;
  const head = `<div role="row"${style}>${each(page.columns, ({ name }) => `<div role="columnheader">${name}</div>`)}</div>`;
  const row = (record) =>
    wrap(`<div role="row"${style}>${cells(page, record, 'div', ' role="gridcell"')}</div>`, wrapsOf(page, record));
  return `<div role="grid"${classOf(page, 'grid')}>${head}${each(page.records, row)}</div>`;
}

function flatGrid(page) {
  const style = ` style="display:grid;gap:6px;grid-template-columns:repeat(${page.columns.length},auto)"`;
  const head = each(page.columns, ({ name }) => `<div${classOf(page, 'head')}><b>${name}</b></div>`);
  const row = (record) => wrap(cells(page, record, 'div'), wrapsOf(page, record), ' style="display:contents"');
  return `<div${classOf(page, 'grid')}${style}>${head}${each(page.records, row)}</div>`;
}

function list(page) {
  const item = (record) =>
    `<li${classOf(page, 'item')}${LINE}>${wrap(cells(page, record, 'span'), wrapsOf(page, record), LINE)}</li>`;
  return `<ul${classOf(page, 'list')}>${each(page.records, item)}</ul>`;
}

/** A layout in which each record is one element, which a redesign may put inside more. */
const blocks = (draw) => (page) => {
  const inFlow = page.records.filter(({ dialog }) => !dialog);
  return `<div${classOf(page, 'list')}>${each(inFlow, (record) => wrap(draw(page, record), wrapsOf(page, record)))}</div>`;
};

const line = (page, record) => `<div${classOf(page, 'item')}${LINE}>${cells(page, record, 'div')}</div>`;

function card(page, record) {
  const tag = page.theme % 2 ? 'article' : 'div';
  const title = `<h3>${cell(page, record, { type: 'key' })}</h3>`;
  const rest = page.columns.filter(({ type }) => type !== 'key' && type !== 'number');
  const body = each(rest, (column) => `<div${classOf(page, column.type)}>${cell(page, record, column)}</div>`);
  return `<${tag}${classOf(page, 'card')}${box(page)}>${title}${body}</${tag}>`;
}

function formBody(page, record) {
  const inputs = page.controls.filter(({ kind }) => kind !== 'button').map((one) => renderControl(page, record, one));
  const lines = each(inputs.filter(Boolean), (html) => `<div${classOf(page, 'line')}>${html}</div>`);
  return `${lines}<div${classOf(page, 'buttons')}>${buttons(page, record)}</div>`;
}

const headed = (page, record) => `<h2>${record.key}</h2>${formBody(page, record)}`;
const section = (page, record) => `<section${classOf(page, 'panel')}${box(page)}>${headed(page, record)}</section>`;

export function renderDialog(page, record) {
  const title = token(page.ids.salt, 'title');
  const body = `<h2 id="${title}">${record.key}</h2>${wrap(formBody(page, record), wrapsOf(page, record))}`;
  const style = 'position:fixed;top:90px;right:20px;width:340px;padding:12px;background:white;border:1px solid';
  return page.modal
    ? `<dialog${classOf(page, 'modal')}>${body}</dialog>`
    : `<div role="dialog" aria-labelledby="${title}"${classOf(page, 'modal')} style="${style}">${body}</div>`;
}

const DRAW = {
  table,
  'table, no headers': table,
  'ARIA grid': ariaGrid,
  'flat CSS grid': flatGrid,
  list,
  divs: blocks(line),
  'divs, no classes': blocks(line),
  cards: blocks(card),
  'shadow cards': blocks((page, record) => shadow('record-card', card(page, record))),
  fieldsets: blocks((page, record) => `<fieldset><legend>${record.key}</legend>${formBody(page, record)}</fieldset>`),
  sections: blocks(section),
  'flat sections': blocks(headed),
  dialog: blocks(section),
  'lone form': blocks((page, record) => `<form>${formBody(page, record)}</form>`),
};

export function renderRecords(page) {
  if (page.records.length === 0) return '<p>Nothing here yet.</p>';
  return DRAW[page.layout](page);
}
