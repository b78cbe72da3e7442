// Judges an attempt by which element the page saw it reach, and not by what the tool says that it did.

/** Runs in the page before its own scripts, so that it hears each event first and can keep it from them. */
export function witness() {
  const ACTS = ['click', 'dblclick', 'input', 'change'];
  const LEAD_UP = ['pointerdown', 'pointerup', 'mousedown', 'mouseup', 'focus', 'focusin', 'keydown', 'keyup'];
  let trial;

  const hear = (event) => {
    if (!trial) return;
    const { type, target } = event;
    if (!trial.live) event.stopImmediatePropagation();
    if (type === 'click' && (!trial.live || target.closest('a, button'))) event.preventDefault();
    // A live app answers with events of its own.
    if (ACTS.includes(type) && (event.isTrusted || !trial.live || trial.reached.size === 0)) trial.reached.add(target);
  };
  // On the document, not the window: a gesture that a tool's own guard cancels there has not reached the page.
  for (const type of [...ACTS, ...LEAD_UP]) document.addEventListener(type, hear, true);

  window.driftWitness = {
    begin(answers, live) {
      const values = [...document.querySelectorAll('input, select, textarea')].map((field) => [field, field.value]);
      trial = { answers, live, values, reached: new Set(), scroll: [scrollX, scrollY] };
    },
    end() {
      const { answers, values, reached, scroll } = trial;
      document.activeElement?.blur();
      trial = undefined;
      for (const [field, value] of values) if (field.value !== value) field.value = value;
      scrollTo({ left: scroll[0], top: scroll[1], behavior: 'instant' });
      const isAnswer = (element) =>
        answers.some((answer) => answer.contains(element) || element.closest('label')?.control === answer);
      const stray = [...reached].find((element) => !isAnswer(element));
      const markup = (stray?.closest('a, button, label') ?? stray)?.outerHTML.replace(/\s+/g, ' ').slice(0, 240);
      return { reached: reached.size > 0, stray: markup };
    },
  };
}

/**
 * Shows one side of a target, runs `attempt` on it, and says whether that was right, refused or wrong.
 * The app hears nothing of the attempt, so one load serves many. With `live` it does, as a custom checkbox needs.
 */
export async function judge(stage, side, attempt, { live = false } = {}) {
  await stage.show(side);
  const answers = await stage.elements(side);
  await stage.page.evaluate(([answers, live]) => window.driftWitness.begin(answers, live), [answers, live]);
  let result;
  let failure;
  try {
    result = await attempt(answers);
  } catch (error) {
    failure = `${error.code ? `${error.code}: ` : ''}${error.message}`;
  }
  const { reached, stray } = await stage.page.evaluate(() => window.driftWitness.end());
  if (stray || (live && reached)) stage.spoil();

  if (stray) return { outcome: 'wrong', detail: `acted on ${stray}`, ...result };
  if (failure) return { outcome: 'refused', detail: reached ? `reached the right element, then ${failure}` : failure };
  if (!reached) return { outcome: 'wrong', detail: 'reported success, but no element was acted on', ...result };
  return { outcome: 'right', ...result };
}
