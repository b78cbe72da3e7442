// Turns a described element into the target that a trace stores.
import { placeholdersIn, type Redactor } from '@engram/base';
import { isRecordKind, type Owner, type Target } from '@engram/protocol';
import { generalise, namingParams, templated } from '@engram/protocol/stored';
import type { StoredTarget } from './trace.js';
import { sha, withoutPlaceholders } from './values.js';

export type PlainValues = ReadonlyMap<string, string>;

export function digestOfValues(target: Target, params: PlainValues): string | undefined {
  const names = namingParams([{ target }]).sort();
  return names.length > 0 ? sha(names.map((name) => [name, params.get(name)])) : undefined;
}

/**
 * In a trace, an element's row or card always binds. The exception is an element that a variable names: its row's other
 * texts change with that variable's value.
 */
function bound(target: Target, params: PlainValues): Target {
  const follows = (text: string): boolean => placeholdersIn(templated(text, params).text).length > 0;
  const isNamed =
    follows(target.name) || target.owners.some(({ binds, keys }) => binds && keys.some(({ text }) => follows(text)));
  const binds = ({ kind, keys }: Owner): boolean =>
    kind !== 'landmark' &&
    (keys.some(({ text }) => follows(text)) ||
      (/^(?:row|item|card)$/.test(kind) && keys.length > 0 && !isNamed && !target.place));
  const owners = target.owners.map((owner): Owner => {
    const isGuessed =
      isRecordKind(owner.kind) && owner.binds !== 'named' && !owner.keys.some(({ text }) => follows(text));
    // A dialog's words around a value are the same for any value, so its whole key must match.
    const keys = owner.kind === 'dialog' ? owner.keys.map(({ part: _, ...key }) => key) : owner.keys;
    return {
      ...owner,
      keys,
      ...(!owner.binds && binds(owner) && { binds: 'named' }),
      ...(isGuessed && { guessed: true }),
    };
  });
  return { ...target, owners };
}

/** Whether a text holds a secret, once the values of plain variables are taken out of it. */
export function secretTest(params: PlainValues, redactor: Redactor): (text: string) => boolean {
  const hasSecret = (text: string): boolean => redactor.isSensitive(text);
  return (text) => hasSecret(text) && hasSecret(withoutPlaceholders(templated(text, params).text));
}

/** `undefined` if only a secret identifies the element. With `specific`, the target holds only for these values. */
export function storedTargetOf(
  seen: Target,
  params: PlainValues,
  redactor: Redactor,
): (StoredTarget & { specific: boolean }) | undefined {
  const general = generalise(bound(seen, params), {
    params,
    isSecret: secretTest(params, redactor),
    wasTyped: (text) => redactor.finds(text),
  });
  return general && { ...general, learnedWith: digestOfValues(general.target, params) };
}
