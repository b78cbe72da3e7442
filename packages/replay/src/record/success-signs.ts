// Chooses, from what appeared after the last step, what shows that the task worked.

import { MASK, placeholder, placeholdersIn } from '@engram/base';
import type { ExpectedLine, FinalPageState } from '@engram/protocol';
import { isProse } from '@engram/protocol/screens';
import { mentions, shortDigest, withoutTimes, words } from '@engram/protocol/text';
import type { EndState } from '../trace/trace.js';
import { withoutPlaceholders } from '../trace/values.js';
import { type DraftStep, endsBySigningIn, wrote } from './draft.js';
import type { Parameterizer } from './parameterizer.js';

const MOST_SIGNS = 6;
const MOST_WORDS = 8;

/** Kinds of sign, best first: a message of success, a text that holds a variable's value, and any other new text. */
const TIER = { outcome: 0, value: 1, other: 2 };

export function signsOf(
  { fresh }: FinalPageState,
  parameters: Parameterizer,
  drafts: DraftStep[],
): Pick<EndState, 'signs' | 'signsNeeded'> {
  // A text that is all that a write brought is its answer, in whatever language and markup.
  const answers = drafts.slice(-1).some(wrote) ? ['outcome', 'alone'] : ['outcome'];
  const before = drafts.at(-1)?.seen?.content.texts.filter(isProse) ?? [];
  const wasShown = (name: string): boolean =>
    !drafts.some(wrote) && before.some(({ text }) => mentions(text, parameters.plain.get(name) ?? ''));
  const signsIn = endsBySigningIn(drafts);
  const candidates = fresh.flatMap(({ text, sort, denials }) => {
    const template = parameters.named(text);
    const names = [...new Set(placeholdersIn(template))];
    const rest = words(withoutTimes(withoutPlaceholders(template.replaceAll(MASK, ' ')))).filter(
      (word) => !/\d/.test(word),
    );
    if (sort === 'around' && !(signsIn && names.length > 0)) return [];
    // A list's other texts are data, and differ from run to run.
    if (sort === 'record' ? names.length === 0 || rest.length > 0 : names.length + rest.length === 0) return [];
    // A value that the page showed before the last step, as a search's echo, says nothing of that step.
    if (!answers.includes(sort) && names.length > 0 && names.every(wasShown)) return [];
    // Negations such as "not" that the recorded text had are stored, so that at replay they are not taken for a failure.
    const given = names.flatMap((name) => words(parameters.plain.get(name) ?? ''));
    const known = rest.length > 0 ? denials.filter((word) => !given.includes(word)) : [];
    const kept = new Set([...rest.slice(0, MOST_WORDS), ...known]);
    const sign: ExpectedLine = { texts: names.map(placeholder), words: [...kept].map(shortDigest) };
    return { sign, sort, tier: answers.includes(sort) ? TIER.outcome : names.length > 0 ? TIER.value : TIER.other };
  });
  // The page's own text may name the user by chance, as an author, so a header that names them counts too, but never alone.
  const tier = Math.min(...candidates.flatMap((each) => (each.sort === 'around' ? [] : each.tier)));
  // After a sign-in, a page that merely differs from the recorded one is a failure.
  if (tier > (signsIn ? TIER.other : TIER.value)) return {};
  const signs = candidates
    .filter((each) => each.tier === tier)
    .sort((a, b) => Number(b.sort === 'around') - Number(a.sort === 'around'))
    .map(({ sign }) => sign)
    .slice(0, MOST_SIGNS);
  return { signs, signsNeeded: tier === TIER.other ? Math.floor(signs.length / 2) + 1 : 1 };
}
