import { basicSetup, EditorView } from 'codemirror';
import { editorBox, expose, firstText } from './page.js';

const view = new EditorView({ doc: firstText, extensions: [basicSetup], parent: editorBox() });
expose(() => ({ text: view.state.doc.toString() }));
