// Seeded randomness, so that a case's number is all that is needed to see it again.
import { createHash } from 'node:crypto';

const digest = (parts) => createHash('sha256').update(parts.join('/')).digest();

/** A short word that depends only on its parts, like a bundler's class name or a framework's id. */
export const token = (...parts) => `x${digest(parts).readUInt32BE().toString(36)}`;

export function randomFrom(...seed) {
  let drawn = 0;
  const next = () => digest([...seed, drawn++]).readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  const shuffle = (items) =>
    items
      .map((item) => [next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  return {
    between,
    shuffle,
    chance: (odds) => next() < odds,
    pick: (items) => items[between(0, items.length - 1)],
    some: (items, low, high) => shuffle(items).slice(0, between(low, high)),
    insert: (items, item) => items.splice(between(0, items.length), 0, item),
  };
}
