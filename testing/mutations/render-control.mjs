// One control as HTML.
import { controlId, shownIn } from './page.mjs';
import { token } from './random.mjs';
import { ICONS } from './vocabulary.mjs';

const UNSEEN = 'position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)';

/** Says which control an element is. Mounting takes it off before anything else can see the page. */
export const mark = (kind, id) => ` data-mark="${kind} ${id}"`;

export function classOf(page, part) {
  if (page.layout === 'divs, no classes') return '';
  const names = [part, `css-${token(page.theme, part)}`, `ui-${part} ${token(page.theme)}`];
  return ` class="${names[page.theme % names.length]}"`;
}

function idOf(page, record, control) {
  const { scheme, salt, shift } = page.ids;
  const slots = page.records.flatMap((each, row) => page.controls.map(({ name }) => ({ each, row, name })));
  const own = slots.findIndex(({ each, name }) => each === record && name === control.name);
  const { each, row, name } = slots[(own + shift) % slots.length];
  return scheme === 'position' ? `${name}-${row}` : token(salt, each.idsOf ?? each.id, name);
}

function hrefOf(page, record, { name }) {
  if (page.hrefs === 'hash') return '#';
  return `/items/${page.hrefs === 'record' ? token(record.id) : page.records.indexOf(record)}/${name}`;
}

function button(page, record, control, attributes) {
  const { look, label, note, takesIn, icon } = control;
  const picture = `<svg class="icon-${icon}" width="16" height="16"><path d="${ICONS[icon]}"/></svg>`;
  const takenIn = { note: ` <small>${note}</small>`, key: `<span style="${UNSEEN}"> ${record.key}</span>` };
  const text = label + (control.counted ? ` (${record.count})` : '') + (takenIn[takesIn] ?? '');
  const html = {
    button: `<button type="button"${attributes}>${text}</button>`,
    link: `<a href="${hrefOf(page, record, control)}"${attributes}>${text}</a>`,
    'clickable div': `<div${attributes} style="display:inline-block;cursor:pointer;color:navy">${text}</div>`,
    'icon, aria-label': `<button type="button" aria-label="${label}"${attributes}>${picture}</button>`,
    'icon, keyed label': `<button type="button" aria-label="${label} ${record.key}"${attributes}>${picture}</button>`,
    'icon, title': `<button type="button" title="${label}"${attributes}>${picture}</button>`,
    'icon, bare': `<button type="button"${attributes}>${picture}</button>`,
  }[look];
  return note ? `<span>${html}${takesIn ? '' : takenIn.note}</span>` : html;
}

function input(page, control, attributes, id) {
  const { kind, look, label, name, values } = control;
  const naming = ['aria-label', 'placeholder'].includes(look) ? ` ${look}="${label}"` : '';
  const all = attributes + naming + (page.fieldNames ? ` name="${name}"` : '');
  const element =
    kind === 'select'
      ? `<select${all}>${['—', ...values].map((value) => `<option>${value}</option>`).join('')}</select>`
      : `<input${kind === 'checkbox' ? ' type="checkbox"' : ' size="10"'}${all}>`;
  const beside = (text) => (kind === 'checkbox' ? `${element} ${text}` : `${text} ${element}`);
  if (look === 'label around') return `<label>${beside(label)}</label>`;
  if (look === 'label for') return beside(`<label for="${id}">${label}</label>`);
  return look === 'text beside' ? beside(`<span>${label}</span>`) : element;
}

export function renderControl(page, record, template) {
  const control = shownIn(record, template);
  if (!control) return '';
  const id = page.ids.scheme !== 'none' || control.look === 'label for' ? idOf(page, record, control) : '';
  const attributes =
    (id && ` id="${id}"`) +
    classOf(page, control.kind) +
    (page.testIds ? ` data-testid="${control.name}"` : '') +
    mark(control.kind, controlId(record, control));
  return control.kind === 'button' ? button(page, record, control, attributes) : input(page, control, attributes, id);
}
