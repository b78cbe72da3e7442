import 'quill/dist/quill.snow.css';
import Quill from 'quill';
import { editorBox, expose, firstText } from './page.js';

const quill = new Quill(editorBox(), { theme: 'snow' });
quill.setText(firstText);
expose(() => ({ text: quill.getText().replace(/\n$/, '') }));
