import '@shoelace-style/shoelace/dist/themes/light.css';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import { PORTS, TAGS } from '../data.js';
import { expose, form, root } from './page.js';

// A value may hold no space.
const options = (all: string[]): string =>
  all.map((each) => `<sl-option value="${each.replace(' ', '_')}">${each}</sl-option>`).join('');
root.innerHTML = `<sl-select id="origin" label="Origin" value="Split">${options(PORTS)}</sl-select>
  <sl-select id="port" label="Port">${options(PORTS)}</sl-select>
  <sl-select id="tags" label="Tags" multiple>${options(TAGS)}</sl-select>
  <sl-input id="due" label="Due" type="date"></sl-input>`;
root.addEventListener('sl-change', ({ target }) => {
  const { id, value } = target as HTMLElement & { value: string | string[] };
  Object.assign(form, { [id]: typeof value === 'string' ? value.replace('_', ' ') : value });
});
expose(() => ({ form }));
