// A model that is always right: it knows which control is meant, and finds its ref by counting down the outline.
const LINES = {
  button: /^\s*- (button|link) |\[clickable\]/,
  field: /^\s*- textbox /,
  select: /^\s*- combobox /,
  checkbox: /^\s*- checkbox /,
};

function refOf(prompt, { marks, dialogMarks, target }) {
  const { kind } = marks.find(({ id }) => id === target);
  const lines = prompt.split('\n').filter((line) => LINES[kind].test(line) && line.includes('[ref='));
  // The outline may leave out what is behind a dialog. With any other count, the place would be a guess.
  const shown = [marks, dialogMarks]
    .map((all) => all.filter((mark) => mark.kind === kind))
    .find((all) => all.length === lines.length);
  return lines[shown?.findIndex(({ id }) => id === target)]?.match(/\[ref=(\w+)\]/)[1];
}

/** It does not help with a plain command, so that a gap in the rules shows as a failure to learn. */
export function answer(prompt, { instruction, original }) {
  const ref = instruction.by === 'model' && refOf(prompt, original);
  const candidates = ref ? [{ ref, confidence: 0.95 }] : [];
  return { steps: [{ action: instruction.action, pick: 'label', value: instruction.placeholder, candidates }] };
}
