import 'select2/dist/css/select2.css';
import $ from 'jquery';
import select2 from 'select2';
import { AGENTS, PORTS, TAGS } from '../data.js';
import { expose, root } from './page.js';

select2(window, $);
const select = (id: string, label: string, all: string[], more = ''): string =>
  `<p><label for="${id}">${label}</label> <select id="${id}" style="width:300px" ${more}>${all.map((each) => `<option>${each}</option>`).join('')}</select></p>`;
root.innerHTML =
  select('origin', 'Origin', PORTS.toReversed()) +
  select('port', 'Port', ['', ...PORTS]) +
  select('agent', 'Agent', ['']) +
  select('tags', 'Tags', TAGS, 'multiple');
$('#origin, #port, #tags').select2();
// Its options come only in answer to typing, as they would from a server.
const transport = ({ data: { term } }: { data: { term: string } }, done: (found: object) => void): void =>
  void setTimeout(done, 50, {
    results: AGENTS.filter((agent) => agent.includes(term)).map((text) => ({ id: text, text, _resultId: text })),
  });
$('#agent').select2({ minimumInputLength: 1, ajax: { transport } });
expose(() => ({ form: Object.fromEntries(['origin', 'port', 'agent', 'tags'].map((id) => [id, $(`#${id}`).val()])) }));
