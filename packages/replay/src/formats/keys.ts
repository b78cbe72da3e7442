// The keys of a stored chord, under the names that Playwright and a Recorder flow share.
import { parseChord } from '@engram/dom/driver';
import { UnsupportedStep } from './warnings.js';

/** The modifiers, and then the key. A modifier that depends on the platform is `ControlOrMeta`. */
export function keyNamesOf(chord: string): string[] {
  const namesOn = (mac: boolean): string[] => {
    const { held, key } = parseChord(chord, mac);
    return [...held, key].map(({ key: name }) => (name === ' ' ? 'Space' : name));
  };
  try {
    const onMac = namesOn(true);
    return namesOn(false).map((name, index) => (name === onMac[index] ? name : 'ControlOrMeta'));
  } catch {
    throw new UnsupportedStep('presses a key that has no name');
  }
}
