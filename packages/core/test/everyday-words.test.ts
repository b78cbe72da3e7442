// The words that people type first, with no model.
import { describe, expect, it } from 'vitest';
import { BRIEFLY, refusal, scene, twice } from './scene.js';

const link = (name, more = '') => `<a href="#" onclick="hit('${name}')" ${more}>${name}</a>`;
const button = (name) => `<button onclick="hit('${name}')">${name}</button>`;
const field = (label, more = '') => `<p><label>${label} <input onchange="hit(this.value)" ${more}></label></p>`;
const box = (label) => `<p><label><input type="checkbox" onchange="hit(checked)"> ${label}</label></p>`;

async function refusals({ page, hits }, instructions) {
  const errors = [];
  for (const instruction of instructions) errors.push(await refusal(page.act(instruction, BRIEFLY)));
  expect(hits).toEqual([]);
  return errors.map(({ code }) => code);
}

it('searches, opens, sorts and turns pages', async () => {
  const at = await scene(`<nav>${link('Loans')} ${link('Members')}</nav>
    <form onsubmit="event.preventDefault(); hit(this.q.value)"><input type="search" name="q"></form>${field('Filter by tag')}
    <div class="tabs"><a href="#" onclick="hit('tab')">Loans <span class="count">20</span></a></div>
    <table><tr><th>Id<th>${link('Author')}<tr><td><a href="#" onclick="hit('id')">2</a><td>${link('The VPN drops')}</table>
    <p>1 ${link('2')} ${link('Next')}</p>`);
  const instructions = [
    'search for old canals',
    'go to Members',
    'open the Loans tab',
    'sort by author',
    'go to page 2',
    'next page',
    'open the ticket about the VPN',
  ];
  expect(await twice(at, instructions)).toEqual([
    'old canals',
    'Members',
    'tab',
    'Author',
    '2',
    'Next',
    'The VPN drops',
  ]);
});

it('leaves open what is open, and opens no plain text', async () => {
  const at = await scene('<details><summary>Delivery</summary>Soon</details><p onclick="hit(1)">Scripts</p>');
  for (const _ of [1, 2]) await at.page.act('expand Delivery');
  expect(await at.page.evaluate('document.querySelector("details").open')).toBe(true);
  expect(await refusals(at, ['open Scripts'])).toEqual(['not_found']);
});

describe('words that no form fits', () => {
  it('may be a button’s own, or a record’s', async () => {
    const row = (name) => `<tr><td>${name}<td><button onclick="hit('${name}')">Archive</button>`;
    const at = await scene(`${link('Logout')}${button('Save changes')}<table>${row('Ada')}${row('Bea')}</table>`);
    expect(await twice(at, ['log out', 'save the page', 'archive Bea'])).toEqual(['Logout', 'Save changes', 'Bea']);
    expect(await refusals(at, ['archive the Bea comment', 'tidy up'])).toEqual(['not_understood', 'not_understood']);
  });

  it('are not done while they leave a question open', async () => {
    const at = await scene(
      `<button onclick="ask.showModal()">Delete account</button><dialog id="ask">Sure? ${button('OK')}</dialog>`,
    );
    expect(await refusals(at, ['delete my account'])).toEqual(['no_effect']);
  });
});

describe('a part of a label', () => {
  it('names the one control that has it', async () => {
    const at = await scene(`${field('Add a comment')}${box('Send me a daily summary')}${button('Export orders as CSV')}
      <a href="#" title="Print [p]" onclick="hit('print')"><svg width="20" height="20"></svg></a>`);
    const instructions = [
      "type 'Hi' in the comment box",
      'turn on the daily summary',
      'click Export orders',
      'click Print',
    ];
    expect(await twice(at, instructions)).toEqual(['Hi', 'true', 'Export orders as CSV', 'print']);
  });

  it('is refused where two have it, or where the rest changes its meaning', async () => {
    const at =
      await scene(`${field('Home phone')}${field('Work phone')}${field('Confirm password')}${box('Hide prices')}
      ${button('Delete account')}${button('Save draft and close')}`);
    const instructions = [
      "type '1' in phone",
      "type '1' in password",
      'check prices',
      'click Delete',
      'click Save draft',
    ];
    expect(await refusals(at, instructions)).toEqual(['ambiguous', ...Array(4).fill('not_found')]);
    expect(await at.page.exists('the Home field', BRIEFLY)).toBe(false);
  });
});

it('sets a checkbox from a variable', async () => {
  const { page, hits } = await scene(box('Active'));
  for (const active of [true, true, false, 'yes'])
    await page.act('set Active to {{active}}', { variables: { active } });
  expect(hits).toEqual(['true', 'false', 'true']);
});

it('appends to a field, and to a rich editor, which keeps its formatting', async () => {
  const at = await scene(`<input id="mail" type="email" aria-label="Mail" value="ada@example">
    <div id="note" contenteditable><p><b>Dear</b> Ada</p></div><button onclick="hit(mail.value + note.innerHTML)">Send</button>`);
  const sent = await twice(at, ["append '.org' to Mail", "append ', hello' to the editor", 'click Send']);
  expect(sent).toEqual(['ada@example.org<p><b>Dear</b> Ada, hello</p>']);
});

it('clicks with keys held, and lets go of them', async () => {
  const at = await scene(`<button onclick="hit([event.ctrlKey, event.shiftKey])">Pick</button>`);
  const instructions = ['ctrl-click Pick', 'click Pick while holding Control and Shift', 'click Pick'];
  expect(await twice(at, instructions)).toEqual(['true,false', 'true,true', 'false,false']);
});

it('names a control by its own label, and not by its neighbour’s value', async () => {
  const picker = (name, role) =>
    `<div><div role="${role}" tabindex="0" style="cursor:pointer" onclick="hit('${name}')"><b>${name}</b></div></div>`;
  const at = await scene(`${picker('Diet', 'menu')}${picker('Nurse', 'combobox')}
    <table><tr><th>Route<td><select><option>Oral</select><td><textarea oninput="hit(value)"></textarea></table>`);
  expect(await twice(at, ['click the Diet dropdown', "type 'é' in Route"])).toEqual(['Diet', 'é']);
});

it('takes no record’s form for a search, no write for a way somewhere, and no part of a title for a record', async () => {
  const row = (name) => `<tr><td>${name}<td><button onclick="hit('${name}')">Remove</button>`;
  const at =
    await scene(`${field('How did you find us?')}${button('Order')}<table>${row('Duplicates report')}${row('Old site plans')}</table>
    <div role="grid"><div role="row"><b role="columnheader">Town</b></div><div role="row"><i role="gridcell" onclick="hit(1)">Oslo</i></div></div>`);
  const instructions = ['search for oak', 'view order', 'remove duplicates', "type 'Riga' in Town"];
  expect(await refusals(at, instructions)).toEqual(['not_found', 'not_found', 'not_understood', 'not_found']);
});

it('knows an icon by the file that a style sheet draws', async () => {
  const icon = (file) =>
    `<button style="width:20px;height:20px;background:url(/img/${file}.svg)" onclick="hit('${file}')"></button>`;
  expect(await twice(await scene(icon('pencil') + icon('trash-16')), ['click the delete icon'])).toEqual(['trash-16']);
});
