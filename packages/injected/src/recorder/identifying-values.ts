// Which of a task's values identify an element.
import { isRecordKind } from '@engram/protocol';
import { nameOf } from '../read/names.js';
import { holdsValue } from '../read/pieces.js';
import { containersOf } from '../structure/containers.js';

/**
 * The values in its name, in its row or card, or in a heading over it. An instruction means whatever it names, but a
 * task's value may stand near an element only because it was typed there.
 */
export function identifyingValues(element: Element, given: string[]): string[] {
  if (given.length === 0) return given;
  const texts = containersOf(element).flatMap((container) => {
    const isRecord =
      isRecordKind(container.kind) &&
      (container.certainty === 'firm' ||
        container.kind === 'line' ||
        (container.certainty === 'likely' && container.kind !== 'block'));
    const fields =
      container.kind === 'landmark' || (container.certainty === 'bare' && container.level > 1)
        ? []
        : container.fields();
    const isTyped = (at: Element): boolean => holdsValue(at) && !(container.kind === 'row' && at !== element);
    return fields.flatMap((field) => ((isRecord || field.title) && !isTyped(field.holder) ? field.text : []));
  });
  const near = [nameOf(element), ...texts].join('\n').toLowerCase();
  return given.filter((text) => near.includes(text.toLowerCase().replace(/\s+/g, ' ')));
}
