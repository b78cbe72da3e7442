import { table } from './scene.js';

export const button = (text, id = text) => `<button onclick="hit('${id}')">${text}</button>`;
export const each = (names, render) => names.map(render).join('');

/** One list of people, in every shape that an owner takes. */
export const SHAPES = {
  'table rows': table,
  'ARIA grid rows': (names) =>
    `<div role="grid"><div role="row"><span role="columnheader">Name</span><span role="columnheader"></span></div>${each(names, (name) => `<div role="row"><span role="gridcell">${name}</span><span role="gridcell">${button('Delete', `Delete ${name}`)}</span></div>`)}</div>`,
  'list items': (names) =>
    `<ul>${each(names, (name) => `<li>${name} ${button('Delete', `Delete ${name}`)}</li>`)}</ul>`,
  cards: (names) =>
    each(
      names,
      (name) =>
        `<div class="card"><div class="top"><h3>${name}</h3></div><div class="foot"><span>Member</span>${button('Delete', `Delete ${name}`)}</div></div>`,
    ),
  'plain divs': (names) =>
    each(names, (name) => `<div><span>${name}</span>${button('Delete', `Delete ${name}`)}</div>`),
  'a flat grid': (names) =>
    `<div style="display:grid;grid-template-columns:1fr 1fr">${each(names, (name) => `<span>${name}</span>${button('Delete', `Delete ${name}`)}`)}</div>`,
  fieldsets: (names) =>
    each(names, (name) => `<fieldset><legend>${name}</legend>${button('Delete', `Delete ${name}`)}</fieldset>`),
  'bare headings': (names) =>
    each(names, (name) => `<h2>${name}</h2><p>A member.</p>${button('Delete', `Delete ${name}`)}`),
};
