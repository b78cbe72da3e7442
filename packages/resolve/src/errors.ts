// Errors for an instruction that no tier can take. None quotes it, since it may hold a value to be typed.
import { EngramError, EngramResolutionError } from '@engram/base';

export function notRemembered(elsewhere?: string): EngramResolutionError {
  return new EngramResolutionError(
    'not_remembered',
    `this instruction is not remembered for this ${elsewhere ? 'screen' : 'site'}, and the mode is frozen`,
    {
      seen: elsewhere ? [`It was learned for the ${elsewhere}, in another place or on other content.`] : [],
      remedy: "Nothing was done. Run it once with mode: 'auto', with the same scope and cachePath.",
    },
  );
}

export function notUnderstood(rules: boolean): EngramResolutionError {
  const cause = rules
    ? 'the rules do not understand this instruction'
    : 'this instruction is not remembered, the rules are off';
  return new EngramResolutionError('not_understood', `${cause}, and no model is configured`, {
    remedy: `Nothing was done. ${rules ? `Use a plain command such as "click the Save button" or "type 'x' in the Email field", or set` : 'Set'} the model option.`,
  });
}

export function cannotJudge(word: string): EngramResolutionError {
  return new EngramResolutionError('not_understood', `the rules cannot judge "${word}", and no model is configured`, {
    remedy: 'Observe without that word and choose among the results, or set the model option.',
  });
}

export function keptChanging(): EngramResolutionError {
  return new EngramResolutionError('unstable', 'the page changed each time while the model was answering', {
    remedy: 'Wait for the page to come to rest, or name the element by its label, which needs no model.',
  });
}

export function tooLongToCompare(): EngramResolutionError {
  return new EngramResolutionError('not_understood', 'the list is too long for the model to have compared all of it', {
    remedy: 'Nothing was done. Filter or sort the list first, or raise maxOutlineChars.',
  });
}

export function neverFinished(rounds: number): EngramError {
  return new EngramError('bad_model_answer', `the model had not finished after ${rounds} rounds of steps`, {
    remedy: 'Split the instruction into smaller ones.',
  });
}
