// A `--var` that an imported flow does not hold would change nothing in later runs, and every run would have to give it.
import { placeholder } from '@engram/base';

/** A selector has its words as they are drawn, which may be in capitals or over two lines. */
const folded = (text: string): string => text.normalize('NFC').toLowerCase().replace(/\s+/g, ' ').trim();

function decoded(url: string): string {
  try {
    return decodeURIComponent(url.replaceAll('+', ' '));
  } catch {
    return url;
  }
}

function textsOf(step: unknown): string[] {
  const { value, url, selectors } = (step ?? {}) as Record<string, unknown>;
  const texts = [value, url, typeof url === 'string' && decoded(url), selectors].flat(2);
  return texts.filter((text) => typeof text === 'string');
}

/** The variables whose value no step of a Recorder flow types, opens or names. `skip` counts steps from 1. */
export function absentFrom(steps: unknown[], variables: Record<string, string>, skip: number[] = []): string[] {
  const texts = steps.filter((_, index) => !skip.includes(index + 1)).flatMap(textsOf);
  const isHeld = (name: string, value: string): boolean =>
    texts.some((text) => text === placeholder(name) || folded(text).includes(folded(value)));
  return Object.entries(variables).flatMap(([name, value]) => (isHeld(name, value) ? [] : name));
}
