// Finds the owners that an instruction speaks of.
import type { DescribeHints } from '@engram/protocol';
import { isRecordKind } from '@engram/protocol';
import {
  changingParts,
  clockTimesIn,
  hasPhrase,
  LETTER_OR_DIGIT,
  mentions,
  occurrences,
  significantWords,
  spelledAlike,
  words,
} from '@engram/protocol/text';
import { targetRole } from '../read/roles.js';
import { type Container, containersOf, recordOf, titleOf } from '../structure/containers.js';
import type { Field } from '../structure/fields.js';
import { contains } from '../tree.js';
import { type Choices, climbedRecordOf } from './keys.js';

function holdsText(text: string, given: string): boolean {
  return mentions(text, given) || occurrences(text, given, { ignoreCase: true, apartFrom: LETTER_OR_DIGIT }).length > 0;
}

/** A time or a count in a heading is free to change, unless the instruction gives it. */
export function fixWhatWasSaid(choices: Choices, { given, said }: DescribeHints): void {
  const spoken = new Set(words([said, ...given].join(' ')));
  // Of "10:30 am" and "5 minutes ago", the figure is enough.
  const isSaid = (part: string): boolean => spoken.has(words(part)[0] ?? '');
  for (const choice of choices.all.values())
    choice.fixed = changingParts(titleOf(choice.holder) ?? '').flatMap((part, at) => (isSaid(part) ? at : []));
}

/** Binds the owners that the instruction speaks of. */
export function chooseNamed(
  choices: Choices,
  holders: Container[],
  element: Element,
  name: string,
  { given, said, kinds = [], name: called }: DescribeHints,
): void {
  const foreign = (holder: Container): Field[] =>
    holder
      .fields()
      .filter((field) =>
        targetRole(element) === 'text' ? field.holder !== element : !contains(element, field.holder),
      );
  for (const text of given) {
    const inName = called === undefined && holdsText(name, text);
    const eligible = holders.filter(
      (holder) =>
        !inName ||
        (holder.element === recordOf(element)?.element && isRecordKind(holder.kind) && !spelledAlike(name, text)),
    );
    const tests = [
      (field: Field) => spelledAlike(field.text, text),
      (field: Field) => !field.joined && holdsText(field.text, text),
    ];
    const sure = eligible.filter((holder) => holder.evidence !== 'bare');
    const [found] = [sure, eligible].flatMap((group) =>
      tests.flatMap((test) =>
        group.flatMap((holder) =>
          foreign(holder)
            .filter(test)
            .sort((a, b) => Number(b.title) - Number(a.title))
            .map((field) => ({ holder, field })),
        ),
      ),
    );
    if (found)
      choices.add(
        found.holder,
        found.field,
        'named',
        !spelledAlike(found.field.text, text) && hasPhrase(found.field.text, text) ? text : undefined,
      );
  }

  for (const holder of kinds.flatMap((kind) => containersOf(element).find((each) => each.kind === kind) ?? [])) {
    // "In the dialog" means any dialog, so its title is only context.
    if (holder.kind === 'landmark') choices.add(holder, holder.fields().at(-1), 'named');
  }
  if (called !== undefined) return;
  // "Edit Alice" holds its row's key in its name, and the row is still what is meant.
  const record = climbedRecordOf(element);
  const title = record?.fields().find((field) => field.title);
  if (
    record &&
    title &&
    !hasPhrase(choices.texts, title.text) &&
    mentions(said, title.text) &&
    significantWords(title.text).length > 0
  )
    choices.add(record, title, 'named');

  // "The 10:30 ferry", where the heading says "Ferry to Quarry, 10:30".
  for (const holder of holders.filter(({ kind }) => kind === 'section' || kind === 'dialog')) {
    const heading = holder.fields().find((field) => field.title);
    const figures = clockTimesIn(heading?.text ?? '').flatMap((time) => words(time)[0] ?? []);
    if (figures.some((figure) => mentions(said, figure) && !mentions(`${name} ${choices.texts}`, figure)))
      choices.add(holder, heading, 'named');
  }

  const open = (): string[] =>
    significantWords(said).filter((word) => !words(`${name} ${choices.texts}`).includes(word));
  const near = holders.filter(
    (holder) =>
      !holder.headline &&
      holder.kind !== 'landmark' &&
      (holder.evidence === 'firm' ||
        holder.level <= 1 ||
        hasPhrase(said, holder.fields().find((field) => field.title)?.text ?? '')),
  );
  for (const holder of near) {
    for (const field of foreign(holder).toSorted((a, b) => b.text.length - a.text.length)) {
      const isNew = words(field.text).some(
        (word) => open().includes(word) || (!said.includes(' ') && !choices.texts.includes(word)),
      );
      if (isNew && mentions(said, field.text)) choices.add(holder, field, 'named');
    }
  }
  // "Remove Alice", where the row says "Alice Smith".
  for (const holder of near.filter(({ kind, evidence }) => isRecordKind(kind) && evidence !== 'bare')) {
    const isNamed = (field: Field): boolean =>
      !field.joined &&
      words(field.text).length <= 6 &&
      words(field.text).some((word) => open().includes(word) && (word.length > 2 || /\d/.test(word)));
    const field =
      choices.all.size > 0
        ? undefined
        : foreign(holder).find((each) => isNamed(each) && (each.title || words(each.text).length <= 3));
    if (field && (holder.evidence === 'firm' || field.title)) choices.add(holder, field, 'named');
  }
}
