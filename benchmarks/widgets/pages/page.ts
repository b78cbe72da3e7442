// What every page shares: its mount point, and the way that it tells its state.
import { LONG_TEXT, type WidgetState } from '../data.js';

export const root = document.getElementById('root') as HTMLElement;
export const recalled: string[] = [];
export const firstText = location.search === '?long' ? LONG_TEXT : 'first line\nsecond line';
export const form: Required<NonNullable<WidgetState['form']>> = {
  port: '',
  agent: '',
  tags: [],
  due: '',
  origin: 'Split',
};

export function expose(state: () => WidgetState): void {
  Object.assign(window, { state });
}

export function recallButton(name: () => string): HTMLButtonElement {
  return Object.assign(document.createElement('button'), {
    textContent: 'Recall',
    onclick: () => recalled.push(name()),
  });
}

/** A box for an editor, under a label that is tied to nothing, as most apps have it. */
export function editorBox(): HTMLElement {
  root.innerHTML =
    '<p><input type="search" aria-label="Search"></p><div><label>Log</label><div id="box" style="height:260px;overflow:auto;border:1px solid"></div></div>';
  return document.getElementById('box') as HTMLElement;
}
