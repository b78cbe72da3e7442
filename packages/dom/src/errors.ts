// The errors for an element that was not found, or that could not be acted on.
import { EngramResolutionError } from '@engram/base';
import type { Blocked, Miss } from '@engram/protocol';

const UNTOUCHED = 'Nothing was done to it.';

/** `wanted` is the element in words, without an article. */
export function missError(
  { code, seen }: Pick<Miss, 'code' | 'seen'>,
  wanted: string,
  advice?: string,
): EngramResolutionError {
  const [summary, remedy] = {
    not_found: [`no ${wanted}`, 'Check the name against page.outline(); if it appears late, raise timeoutMs.'],
    owner_missing: [`no ${wanted}`, 'If it is meant to be gone, catch this code; if it loads slowly, raise timeoutMs.'],
    ambiguous: [`more than one ${wanted}`, 'Say which one, as in "… in the \'Alice\' row" or "the first …".'],
  }[code] as [string, string];
  return new EngramResolutionError(code, summary, {
    seen,
    remedy: ['No other element was used in its place.', remedy, advice].filter(Boolean).join(' '),
    facts: code === 'ambiguous' ? { wanted, matches: seen } : { wanted },
  });
}

export function blockedError({ why, detail }: Blocked, label: string): EngramResolutionError {
  const [code, summary, remedy] = (
    {
      disabled: [
        'disabled',
        `${label} is disabled`,
        'Do first whatever enables it; if that happens late, raise timeoutMs.',
      ],
      covered: [
        'covered',
        `${label} is covered by ${detail}`,
        'Close or answer what covers it first, with a step of its own.',
      ],
      moving: [
        'unstable',
        `${label} kept moving or changing under the pointer`,
        'Wait for the page to come to rest, or raise timeoutMs.',
      ],
      busy: [
        'unstable',
        `the page has not answered the last step, so ${label} may belong to the screen before`,
        'If the page is slow, raise timeoutMs.',
      ],
      unfocusable: [
        'unstable',
        `${label} would not keep the focus`,
        'Something else on the page takes it. Close that first.',
      ],
      hidden: [
        'not_found',
        `${label} is not visible`,
        'Open whatever holds it first; if it appears late, raise timeoutMs.',
      ],
      spotless: [
        'not_found',
        `${label} no longer has the part that was clicked`,
        'No other part was used in its place. Record the task again.',
      ],
      gone: ['stale_ref', `${label} has left the page, or now stands for something else`, 'Call again to look afresh.'],
      altered: [
        'no_effect',
        `the page replaced a value that was typed, so ${label} was not used`,
        'Give a value that the field keeps, or fill it with the one that the page chose.',
      ],
      wrong_kind: [
        'wrong_kind',
        `that cannot be done to ${label}`,
        'Name another element, or use the action that suits this one.',
      ],
    } as const
  )[why];
  return new EngramResolutionError(code, summary, {
    seen: detail && why !== 'covered' ? [detail] : [],
    remedy: `${UNTOUCHED} ${remedy}`,
    facts: { element: label, ...(why === 'covered' && { coveredBy: detail }) },
  });
}

/** Marks a refusal that came before any input, so that a replay knows that its step wrote nothing. */
export function untried(error: EngramResolutionError): EngramResolutionError {
  return Object.assign(error, { wrote: 'no' as const });
}

export function mayHaveMissed(label: string): EngramResolutionError {
  return new EngramResolutionError('no_effect', `the page was replaced just as ${label} was being used`, {
    remedy: 'It was not tried again. Check what the page did before you repeat it.',
    facts: { element: label },
  });
}

export function noEffect(label: string, what: string, remedy: string, seen: string[] = []): EngramResolutionError {
  return new EngramResolutionError('no_effect', `${label} ${what}`, { seen, remedy, facts: { element: label } });
}
