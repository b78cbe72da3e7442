// Turns a target as it was seen into a target as it is stored: parameters become placeholders, and private text goes.

import { followsRow, type Owner, type Target } from '../target/target.js';
import { literal, placeholder } from '../templates/index.js';
import { LATIN_OR_DIGIT, splitAtValues } from '../text/occurrences.js';
import { spelledAlike, squash } from '../text/text.js';

export interface Generalising {
  /** The plain parameters that may name things, by name. */
  params: ReadonlyMap<string, string>;
  /** Text that may never be stored. */
  isSecret(text: string): boolean;
  /** Text that is stored only where the element cannot be told without it. */
  wasTyped(text: string): boolean;
}

export interface Generalised {
  target: Target;
  /** It rests on something that is true only of these values. */
  specific: boolean;
}

/** The text with a placeholder wherever a parameter's value stands as whole words. */
export function templated(text: string, params: Generalising['params']): { text: string; loose?: true } {
  const values = [...params]
    .map(([name, value]) => [name, squash(value)] as const)
    .filter(([, value]) => value !== '')
    .sort(([, a], [, b]) => b.length - a.length);
  const whole = values.find(([, value]) => value === text) ?? values.find(([, value]) => spelledAlike(value, text));
  if (whole) return { text: placeholder(whole[0]), ...(whole[1] !== text && { loose: true }) };
  if (values.length === 0) return { text: literal(text) };

  let loose = false;
  const texts = values.map(([, value]) => value);
  const parts = splitAtValues(text, texts, { ignoreCase: true, apartFrom: LATIN_OR_DIGIT }).map((part, index) => {
    const found =
      index % 2 === 1 &&
      (values.find(([, value]) => value === part) ??
        values.find(([, value]) => value.toLowerCase() === part.toLowerCase()));
    loose ||= found !== false && found !== undefined && found[1] !== part;
    return found ? placeholder(found[0]) : literal(part);
  });
  return loose ? { text: parts.join(''), loose: true } : { text: parts.join('') };
}

function generaliseOwner(owner: Owner, { params, isSecret, wasTyped }: Generalising): Owner {
  const isPrivate = (text: string): boolean => isSecret(text) || wasTyped(text);
  const columns = owner.columns?.filter((column) => !isSecret(column));
  if (!owner.binds) {
    const keys = owner.keys.some((key) => isPrivate(key.text))
      ? []
      : owner.keys.map(({ part: _, ...key }) => ({ ...key, text: literal(key.text) }));
    return { ...owner, columns, keys };
  }
  const keys = owner.keys.map(({ part, ...key }) => {
    const text = templated(key.text, params);
    const some = part === undefined ? undefined : templated(part, params).text;
    return { ...key, ...text, ...(some?.includes('{{') && some !== text.text && { part: some }) };
  });
  return { ...owner, columns, keys };
}

/** `undefined` if the element cannot be identified without a secret. */
export function generalise(seen: Target, options: Generalising): Generalised | undefined {
  const { params, isSecret, wasTyped } = options;
  const keys = seen.owners.flatMap((owner) =>
    owner.binds ? owner.keys.flatMap((key) => [key.text, key.column ?? '']) : [],
  );
  const twin = seen.twin && 'value' in seen.twin ? seen.twin.value : '';
  if ([seen.name, ...keys, twin].some(isSecret)) return undefined;
  const frames = seen.frames?.map((frame) => generalise(frame, options));
  if (frames?.includes(undefined)) return undefined;

  const { text: name, loose } = templated(seen.name, params);
  const owners = seen.owners.map((owner) => generaliseOwner(owner, options));
  const isClean = (value: unknown): boolean => typeof value !== 'string' || !(isSecret(value) || wasTyped(value));
  const { aliases, ...look } = seen.look ?? { tag: '' };
  const kept = Object.entries({ ...look, aliases: aliases?.filter(isClean) }).filter(
    ([key, value]) => /^(?:tag|type|zone|picture)$/.test(key) || isClean(value),
  );
  const target: Target = {
    ...seen,
    name,
    loose,
    owners,
    look: Object.fromEntries(kept) as unknown as Target['look'],
    frames: frames?.map((frame) => (frame as Generalised).target),
  };

  const isParam = (text: string): boolean => /\{\{(?!\{)/.test(text.replaceAll('{{{{', ''));
  const apart = owners.filter((owner) => owner.binds === 'apart');
  // A second key that told two Alices apart says nothing about Bob, and what set one word apart says nothing of another.
  const mixedKeys = owners.some(
    (owner) =>
      owner.binds && owner.keys.some((key) => isParam(key.text)) && owner.keys.some((key) => !isParam(key.text)),
  );
  const isInOwnRecord = owners.some(({ binds, keys }) => binds === 'named' && keys.some(({ text }) => text === name));
  const oddName = isParam(name) && (apart.length > 0 || (seen.alias === true && !isInOwnRecord));
  const isParticular = (seen.twin !== undefined && !followsRow(seen)) || seen.judged !== undefined;
  return { target, specific: mixedKeys || oddName || isParticular || (frames ?? []).some((frame) => frame?.specific) };
}
