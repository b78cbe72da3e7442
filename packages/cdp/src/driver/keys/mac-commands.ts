import type { KeyDefinition } from '@engram/dom/driver';

/** Caret moves. With Shift, each extends the selection. */
const MOVES: Readonly<Record<string, string>> = {
  ArrowLeft: 'moveLeft',
  ArrowRight: 'moveRight',
  ArrowUp: 'moveUp',
  ArrowDown: 'moveDown',
  'Alt+ArrowLeft': 'moveWordLeft',
  'Alt+ArrowRight': 'moveWordRight',
  'Meta+ArrowLeft': 'moveToLeftEndOfLine',
  'Meta+ArrowRight': 'moveToRightEndOfLine',
  'Meta+ArrowUp': 'moveToBeginningOfDocument',
  'Meta+ArrowDown': 'moveToEndOfDocument',
  'Control+KeyA': 'moveToBeginningOfParagraph',
  'Control+KeyE': 'moveToEndOfParagraph',
};

const EDITS: Readonly<Record<string, string>> = {
  Backspace: 'deleteBackward',
  Delete: 'deleteForward',
  Home: 'scrollToBeginningOfDocument',
  End: 'scrollToEndOfDocument',
  PageUp: 'scrollPageUp',
  PageDown: 'scrollPageDown',
  'Shift+Backspace': 'deleteBackward',
  'Shift+Home': 'moveToBeginningOfDocumentAndModifySelection',
  'Shift+End': 'moveToEndOfDocumentAndModifySelection',
  'Alt+Backspace': 'deleteWordBackward',
  'Alt+Delete': 'deleteWordForward',
  'Control+KeyK': 'deleteToEndOfParagraph',
  'Meta+Backspace': 'deleteToBeginningOfLine',
  'Meta+KeyA': 'selectAll',
  'Meta+KeyC': 'copy',
  'Meta+KeyV': 'paste',
  'Meta+KeyX': 'cut',
  'Meta+KeyZ': 'undo',
  'Meta+Shift+KeyZ': 'redo',
};

/** On macOS the system, not the page, turns keys into edits. Synthetic keys bypass it, so they name the edit. */
export function macCommands(held: readonly KeyDefinition[], { code }: KeyDefinition): string[] {
  const chord = [...held.map(({ key }) => key).sort(), code].join('+');
  const move = MOVES[chord.replace('Shift+', '')];
  const command = move && chord.includes('Shift+') ? `${move}AndModifySelection` : (move ?? EDITS[chord]);
  return command ? [command] : [];
}
