import 'prosemirror-view/style/prosemirror.css';
import { exampleSetup } from 'prosemirror-example-setup';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import { editorBox, expose, firstText } from './page.js';

const doc = schema.node(
  'doc',
  null,
  firstText.split('\n').map((line) => schema.node('paragraph', null, schema.text(line))),
);
const view = new EditorView(editorBox(), { state: EditorState.create({ doc, plugins: exampleSetup({ schema }) }) });
expose(() => ({ text: view.state.doc.textBetween(0, view.state.doc.content.size, '\n', '\n') }));
