// Errors for data that cannot be read.
import { type EngramError, EngramExtractionError } from '@engram/base';

export function noSuchData(): EngramExtractionError {
  return new EngramExtractionError('not_found', 'the model found no such data on the page', {
    remedy: 'Check that this is the right page. If the data may be missing, make the schema nullable.',
  });
}

export function noValidAnswer({ code, summary, facts }: EngramError): EngramExtractionError {
  return new EngramExtractionError(code, summary, {
    seen: [`Its last answer drew this feedback: ${facts.feedback}`],
    remedy: 'Make optional what the page may lack, describe the fields, raise maxRetries, or choose a stronger model.',
    facts,
  });
}

export function unreadable(why: string, isFrozen: boolean): EngramExtractionError {
  return new EngramExtractionError('unreadable', `the page cannot be read as it was learned: ${why}`, {
    remedy: isFrozen
      ? "If the page has changed for good, run this once with mode: 'auto' and a model."
      : 'If the page has changed for good, set the model option, and it is learned again.',
    facts: { why },
  });
}

export function needsModel(why: string | undefined): EngramExtractionError {
  const cause = why ? 'the rules cannot read this' : 'this is not remembered, the rules are off';
  return new EngramExtractionError('not_understood', `${cause}, and no model is configured`, {
    seen: why ? [`${why[0]?.toUpperCase()}${why.slice(1)}.`] : [],
    remedy: why
      ? "Name the schema's keys after the page's headers or labels, or set the model option."
      : 'Set the model option.',
  });
}

export function stillLoading(): EngramExtractionError {
  return new EngramExtractionError('still_loading', 'the page is still loading the data', {
    remedy: 'Raise timeoutMs, or check that the page can finish loading.',
  });
}

export function notLoaded(why: string): EngramExtractionError {
  const summary = `the list is empty, but the page seems to have failed to load it: ${why}`;
  const remedy = 'Load the page again, or check the site.';
  return new EngramExtractionError('not_found', summary, { remedy, facts: { why } });
}

export function partlyRendered(): EngramExtractionError {
  const summary = 'the list shows only some of its records, and scrolling did not bring the rest';
  return new EngramExtractionError('incomplete', summary, {
    remedy: 'For a very long list, raise timeoutMs. To take the records that could be read, pass allowPartial: true.',
    facts: { reason: 'virtualised' },
  });
}

export function tooLong(why: string): EngramExtractionError {
  return new EngramExtractionError('incomplete', 'the page is too long for the model to have seen all of it', {
    seen: [`No recipe could read the rest, since ${why}.`],
    remedy:
      "Raise maxOutlineChars, or narrow the page first. To take the model's answer as it is, pass allowPartial: true.",
    facts: { reason: 'folded' },
  });
}

export function morePages(why: string): EngramExtractionError {
  return new EngramExtractionError('incomplete', `the list could not be followed to its end: ${why}`, {
    remedy:
      'Give pages a number, or narrow the list first. To take the records that could be read, pass allowPartial: true.',
    facts: { reason: 'pages' },
  });
}
