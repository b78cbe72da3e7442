// Results as figures and as text.
import { withoutMarks } from './render.mjs';

export const WANTED_SHARE = 0.98;

const having = (results, outcome) => results.filter((result) => result.outcome === outcome);

export function figures(results) {
  const keeping = results.filter(({ keeps }) => keeps);
  return {
    wrong: having(results, 'wrong'),
    undone: keeping.filter(({ outcome }) => outcome === 'refused' || outcome === 'unlearned'),
    share: keeping.length > 0 ? having(keeping, 'right').length / keeping.length : 1,
  };
}

export function oneLine({ seed, outcome, learning, code, layout, control, by, changes, another }) {
  const what = learning ? `while learning by ${by}` : [...changes, ...(another ? ['another value'] : [])].join(' + ');
  return `${seed} ${outcome}${code ? ` (${code})` : ''} | ${layout} | ${control} | ${what}`;
}

function table(title, results, groupsOf) {
  const line = (name, cells) => name.padEnd(34) + cells.map((cell) => String(cell).padStart(11)).join('');
  const row = (name) => {
    const group = results.filter((result) => groupsOf(result).includes(name));
    const kept = group.filter(({ keeps }) => keeps);
    const destroyed = group.filter(({ keeps }) => !keeps);
    const counts = [
      ...[kept, having(kept, 'right'), having(kept, 'refused'), destroyed, having(destroyed, 'refused')],
      ...[having(group, 'unlearned'), having(group, 'wrong')],
    ];
    return line(
      name,
      counts.map(({ length }) => length),
    );
  };
  const head = line(title, ['kept', 'right', 'refused', 'destroyed', 'refused', 'unlearned', 'WRONG']);
  return [head, ...[...new Set(results.flatMap(groupsOf))].sort().map(row)].join('\n');
}

/** A case counts under each change that kept its meaning, or else under the one that destroyed it. */
export function tables(results) {
  const kinds = ({ keeps, changes }) => (keeps ? changes.map((name) => `+ ${name}`) : [`- ${changes.at(-1)}`]);
  const wording = ({ by, another }) => [by + (another ? ', replayed with another key' : '')];
  return [
    table('Change', results, kinds),
    table('Layout', results, ({ layout, alone, inShadow }) =>
      [layout, alone && '(one record)', inShadow && '(inside a shadow root)'].filter(Boolean),
    ),
    table('Control', results, ({ control }) => [control]),
    table('Learned by', results, wording),
    table('', results, () => ['All']),
  ].join('\n\n');
}

export function inFull(result) {
  const { instruction, original, html, variables, stored, keeps, target, touched, source, message } = result;
  return [
    oneLine(result),
    `Instruction: ${instruction}`,
    `Learned with ${JSON.stringify(original.variables)} on:\n${withoutMarks(original.html)}`,
    `Stored:\n${JSON.stringify(stored)}`,
    `Replayed with ${JSON.stringify(variables)} on:\n${withoutMarks(html)}`,
    `Wanted: ${result.learning ? original.target : keeps ? target : 'a refusal'}`,
    `Touched: ${touched.join(', ') || 'nothing'}`,
    `Engram said: ${[source, message].filter(Boolean).join(': ')}`,
  ].join('\n\n');
}
