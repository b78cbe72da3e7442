// An element has been chosen. Which of its containers did the instruction speak of? A target is bound to those. These
// rules are more liberal than those that choose an owner, since a mention that is missed leaves the target unbound.
import type { DescribeHints } from '../messages/messages.js';
import { isRecordKind } from '../target/target.js';
import { LETTER_OR_DIGIT, occurrences } from '../text/occurrences.js';
import {
  changingParts,
  clockTimesIn,
  hasPhrase,
  mentions,
  significantWords,
  spelledAlike,
  words,
} from '../text/text.js';
import type { Rules } from './evidence.js';
import type { Candidate, ContainerFacts, FieldText } from './facts.js';

export interface Mention {
  container: ContainerFacts;
  field: FieldText | undefined;
  /** The words that were given, if they are only some of the field's. */
  part?: string;
}

interface MentionCase {
  hints: DescribeHints;
  candidate: Candidate;
  /** The name that the target will store. */
  name: string;
  /** Those that may be bound, surest first. */
  containers: ContainerFacts[];
  /** What the rules have found so far. */
  found: Mention[];
}

function holdsText(text: string, given: string): boolean {
  return mentions(text, given) || occurrences(text, given, { ignoreCase: true, apartFrom: LETTER_OR_DIGIT }).length > 0;
}

const titleIn = ({ fields }: ContainerFacts): FieldText | undefined => fields.find((field) => field.title);
const dataIn = (container: ContainerFacts): FieldText[] =>
  container.fields.filter((field) => !container.isOwnText(field));
const boundText = ({ found }: MentionCase): string => found.flatMap(({ field }) => field?.text ?? []).join(' ');

/** The instruction's words that neither the name nor a bound owner accounts for. */
function unexplained(facts: MentionCase): string[] {
  const known = words(`${facts.name} ${boundText(facts)}`);
  return significantWords(facts.hints.said).filter((word) => !known.includes(word));
}

function nearby({ containers, hints }: MentionCase): ContainerFacts[] {
  return containers
    .filter((each) => !each.isMainHeading && each.kind !== 'landmark')
    .filter((each) => each.certainty === 'firm' || each.level <= 1 || hasPhrase(hints.said, each.title ?? ''));
}

/** For what the instruction is known to give: a quoted text, a variable, or a parsed clause. */
const GIVEN_RULES: Rules<MentionCase, Iterable<Mention>> = {
  *'given-text'({ hints, candidate, name, containers }) {
    for (const text of hints.given) {
      const isInName = hints.name === undefined && holdsText(name, text);
      const isOwnRecord = ({ element, kind }: ContainerFacts): boolean =>
        element === candidate.record?.element && isRecordKind(kind) && !spelledAlike(name, text);
      const isWhole = (field: FieldText): boolean => spelledAlike(field.text, text);
      const isPart = (field: FieldText): boolean => !field.joined && holdsText(field.text, text);
      const eligible = isInName ? containers.filter(isOwnRecord) : containers;
      const showing = (group: ContainerFacts[], test: typeof isWhole): (Mention & { field: FieldText })[] =>
        group.flatMap((container) => {
          const fields = dataIn(container).filter(test);
          const field = fields.find(({ title }) => title) ?? fields[0];
          return field ? { container, field } : [];
        });
      const [best] = [eligible.filter(({ certainty }) => certainty !== 'bare'), eligible].flatMap((group) => [
        ...showing(group, isWhole),
        ...showing(group, isPart),
      ]);
      if (best) yield { ...best, part: !isWhole(best.field) && hasPhrase(best.field.text, text) ? text : undefined };
    }
  },

  /** "In the footer". By contrast "in the dialog" means any dialog, so its title is only context. */
  *'given-landmark'({ hints, containers }) {
    const container = hints.kinds?.includes('landmark') && containers.find(({ kind }) => kind === 'landmark');
    if (container) yield { container, field: container.fields.at(-1) };
  },
};

/** For an instruction that no rule could parse, where any of its words may name an owner. */
const PROSE_RULES: Rules<MentionCase, Iterable<Mention>> = {
  /** "Edit Alice" holds its row's key in its name, and the row is still what is meant. */
  *'record-title'(facts) {
    const { record, containers } = facts.candidate;
    const container = containers.find(({ element, kind }) => element === record?.element && kind === record.kind);
    const field = container && titleIn(container);
    if (!field || hasPhrase(boundText(facts), field.text)) return;
    if (mentions(facts.hints.said, field.text) && significantWords(field.text).length > 0) yield { container, field };
  },

  /** "The 10:30 ferry", where the heading says "Ferry to Quarry, 10:30". */
  *'clock-time'(facts) {
    const isOpen = (figure: string): boolean =>
      mentions(facts.hints.said, figure) && !mentions(`${facts.name} ${boundText(facts)}`, figure);
    for (const container of facts.containers.filter(({ kind }) => kind === 'section' || kind === 'dialog'))
      if (clockTimesIn(container.title ?? '').some((time) => isOpen(words(time)[0] ?? '')))
        yield { container, field: titleIn(container) };
  },

  *'whole-field'(facts) {
    const { said } = facts.hints;
    // A script with no spaces has no words to account for.
    const isNew = (word: string): boolean =>
      unexplained(facts).includes(word) || (!said.includes(' ') && !boundText(facts).includes(word));
    for (const container of nearby(facts))
      for (const field of dataIn(container).toSorted((a, b) => b.text.length - a.text.length))
        if (mentions(said, field.text) && words(field.text).some(isNew)) yield { container, field };
  },

  /** "Remove Alice", where the row says "Alice Smith". */
  *'some-words'(facts) {
    const open = unexplained(facts).filter((word) => word.length > 2 || /\d/.test(word));
    const isNamed = ({ text, title, joined }: FieldText): boolean =>
      !joined && words(text).length <= (title ? 6 : 3) && words(text).some((word) => open.includes(word));
    for (const container of nearby(facts).filter(({ kind, certainty }) => isRecordKind(kind) && certainty !== 'bare')) {
      const field = facts.found.length === 0 ? dataIn(container).find(isNamed) : undefined;
      if (field && (container.certainty === 'firm' || field.title)) yield { container, field };
    }
  },
};

export function mentionedOwners(facts: Omit<MentionCase, 'found'>): Mention[] {
  const found: Mention[] = [];
  const rules = { ...GIVEN_RULES, ...(facts.hints.name === undefined && PROSE_RULES) };
  for (const rule of Object.values(rules)) for (const mention of rule({ ...facts, found })) found.push(mention);
  return found;
}

/** Which of a heading's `changingParts` the instruction gives. Those may not change. */
export function mentionedParts(title: string, { given, said }: DescribeHints): number[] {
  const spoken = new Set(words([said, ...given].join(' ')));
  // Of "10:30 am" and "5 minutes ago", the figure is enough.
  return changingParts(title).flatMap((part, at) => (spoken.has(words(part)[0] ?? '') ? at : []));
}
