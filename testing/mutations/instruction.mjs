// What a user writes: plain commands that the rules should understand, or wishes that need a model.
import { LAYOUTS } from './page.mjs';

const ACTIONS = { button: 'click', field: 'fill', select: 'select', checkbox: 'check' };

/** Whether the page shows no fixed words for the control that a command could quote. */
const isNameless = ({ look, counted }) => counted || ['icon, bare', 'icon, keyed label', 'unlabelled'].includes(look);

function command({ kind, label, look }, random) {
  const role = look === 'link' ? 'link' : 'button';
  return random.pick(
    {
      button: [`click ${label}`, look === 'clickable div' ? `click on ${label}` : `click the ${label} ${role}`],
      field: [`type VALUE in the ${label} field`, `fill ${label} with VALUE`],
      select: [`select VALUE in ${label}`],
      checkbox: [`check ${label}`],
    }[kind],
  );
}

function owner(noun, random) {
  if (!noun) return '';
  return noun === 'row' && random.chance(0.25) ? ' in the row of KEY' : ` in the QUOTED ${noun}`;
}

export function writeInstruction({ page, record, control }, random) {
  const { noun } = LAYOUTS[page.layout];
  const by = isNameless(control) || random.chance(0.3) ? 'model' : 'rules';
  const keyVaries = Boolean(noun) && random.chance(0.35);
  const value = control.values && random.pick(control.values);
  const valueVaries = Boolean(value) && random.chance(0.4);
  const key = keyVaries ? '{{who}}' : noun ? record.key : 'this';
  const text = (by === 'model' ? control.wish : command(control, random) + owner(noun, random))
    .replace('QUOTED', `'${key}'`)
    .replace('KEY', key)
    .replace('VALUE', valueVaries ? '{{value}}' : `'${value}'`);
  // A wish quotes nothing but its value.
  const placeholder = value ? (valueVaries ? '{{value}}' : '{{1}}') : null;
  return { text, by, keyVaries, valueVaries, value, placeholder, action: ACTIONS[control.kind] };
}
