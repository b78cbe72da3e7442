// Edits a cell of a data grid: opens its editor, gives that the value, commits it, and reads the cell back.
import { type Actionable, holdsTyped } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import { noEffect } from '../errors.js';
import { pollUntilSettled, yieldToPage } from '../wait/poll.js';
import { Attempt } from './attempt.js';
import { clickOn } from './pointer.js';

type Enter = (editor: Attempt, ready: Actionable) => Promise<void>;

/** Some grids edit at a click. For the others, ARIA's key for that is Enter. */
async function openEditor(cell: Attempt): Promise<Attempt> {
  const { call, driver } = cell.context;
  const { scope, label } = cell.located;
  const place = String(await cell.invoke('placeOfCell', cell.located.handle));
  const { handle: clicked } = (await clickOn(cell.context, cell.element)).located;
  const look = async (): Promise<number | false> => {
    const found = await cell.invoke('editorOfCell', clicked, place);
    return found !== DETACHED && (found ?? false);
  };
  await yieldToPage(call, driver, scope.frame);
  if (!(await look()) && (await cell.invoke('isActiveCell', clicked)) === true) await driver.input.press(call, 'Enter');
  const handle = await pollUntilSettled(call, driver, look, scope.frame);
  if (!handle) throw noEffect(label, 'opened no editor', 'Nothing was typed. The cell may be read-only.');
  return new Attempt(cell.context, { located: { found: true, scope, handle, label } }, 'fill');
}

export async function editCell(cell: Attempt, text: string, enter: Enter): Promise<void> {
  const { call, driver } = cell.context;
  const editor = await openEditor(cell);
  await enter(editor, await editor.ready());
  // A choice from a list may have closed the editor already, and Enter would then open it again.
  if (await editor.isThere()) await driver.input.press(call, 'Enter');
  // A row that is sorted or filtered by the value may be out of sight, and its node another row's.
  const showsIt = async (): Promise<boolean> => {
    const { text: shown } = (await cell.isThere()) ? await cell.readBack('fill') : { text: undefined };
    return shown !== undefined && holdsTyped(text, shown);
  };
  if (!(await pollUntilSettled(call, driver, showsIt, cell.located.scope.frame)))
    throw noEffect(cell.located.label, 'does not show the value', 'It was not entered again. Check the grid.');
}
