// Answers for the stand-in model, read off the outline that it is shown.

/** The ref on the first line that has `text`, at or after the line that has `after`. */
export function refOf(prompt, text, after = '') {
  const lines = prompt.split('\n');
  const from = lines.findIndex((line) => line.includes(after));
  const line = lines.slice(from).find((each) => each.includes(text) && each.includes('[ref='));
  if (from < 0 || !line) throw new Error(`The outline has no ${text} after ${after}:\n${prompt}`);
  return /\[ref=(e\d+)\]/.exec(line)[1];
}

export function step(ref, { action = 'click', pick = 'label', value = null, confidence = 0.95 } = {}) {
  return { action, pick, value, candidates: ref ? [{ ref, confidence }] : [] };
}

/** A stand-in that always clicks the element with this text. */
export function clicks(text, after, more) {
  return ({ prompt }) => ({ steps: [step(refOf(prompt, text, after), more)] });
}
