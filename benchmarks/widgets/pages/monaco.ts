import { editor } from 'monaco-editor';
import { editorBox, expose, firstText } from './page.js';

// `?textarea` has it take keys as it did before `EditContext`.
const instance = editor.create(editorBox(), { value: firstText, editContext: location.search !== '?textarea' });
expose(() => ({ text: instance.getValue() }));
