// What each step keeps of its screen: the headings over it, less whatever belongs to one record or one day.
import { isRecordKind, routeOf, type Target } from '@engram/protocol';
import { listedTexts, type StepScreen, steadyWords, textsNaming } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import { hasLetters, mentions, shortDigest } from '@engram/protocol/text';
import { clicksOrPresses, writes } from '../../trace/trace.js';
import { alphanumeric } from '../../trace/values.js';
import type { Demonstration, ShownStep } from './demonstration.js';

const MOST_WORDING = 10;
/** A record's title is among its first texts. */
const TITLE_TEXTS = 3;

/** The texts that may title the record that a step is about, which is another record for other values. */
function titlesFor(shown: ShownStep, { steps, values }: Demonstration): string[] {
  const earlier = steps.filter(({ index }) => index < shown.index);
  const picked = earlier.flatMap(({ step: { target } }) => (target?.place && target.name) || []);
  if (values.size === 0) return picked;
  const listed = earlier.flatMap(({ contents: [content] }) => {
    const texts = content ? listedTexts(content) : [];
    const named = [...values.values()].flatMap((value) => textsNaming(texts, value)).map(({ records }) => records[0]);
    return [...new Set(named)]
      .flatMap((record) => texts.filter(({ records }) => records[0] === record).slice(0, TITLE_TEXTS))
      .filter(({ text, records }) => texts.every((other) => other.text !== text || other.records[0] === records[0]));
  });
  const held = shown.contents[0]?.texts.filter(({ kind }) => kind === 'value') ?? [];
  return [...picked, ...[...listed, ...held].map(({ text }) => text).filter(hasLetters)];
}

/** The steps since the screen last changed, before the one that led to this screen. */
function stepsLeadingTo(shown: ShownStep, { steps }: Demonstration): ShownStep[] {
  const earlier = steps.filter(({ index, step }) => index < shown.index && step.tab === shown.step.tab);
  const last = earlier.at(-1);
  const isElsewhere = (each: ShownStep): boolean =>
    each.url !== last?.url || each.facts?.headline !== last.facts?.headline;
  return last && (isElsewhere(shown) || writes(last.step)) ? earlier.slice(earlier.findLastIndex(isElsewhere) + 1) : [];
}

function headlineKind(shown: ShownStep, demonstration: Demonstration): StepScreen['headlineIs'] {
  const leading = stepsLeadingTo(shown, demonstration);
  const last = leading.at(-1)?.step;
  // The page after a sign-in greets whoever that was.
  if (leading.some(({ secret }) => secret)) return 'address';
  if (last && clicksOrPresses(last) && (writes(last) || leading.some(({ step }) => step.values && step !== last))) {
    const opensRecord = namingParams([last]).length > 0 || last.target?.place;
    if (writes(last) || !opensRecord) return 'answer';
  }
  const { route } = routeOf(shown.url);
  const isInAddress = (value: string): boolean =>
    shown.url.split(/[/?&=#]/).some((part) => alphanumeric(part) === alphanumeric(value));
  return route.includes(':id') || /[?&][^=]+=\d/.test(shown.url) || [...demonstration.values.values()].some(isInAddress)
    ? 'address'
    : undefined;
}

/** A target that stands for one of many records has no other note of its section. */
function needsSection(target: Target | undefined): boolean {
  const binding = target?.owners.filter(({ binds }) => binds) ?? [];
  if (binding.some(({ kind }) => kind === 'section')) return false;
  return binding.some(({ kind }) => isRecordKind(kind)) || namingParams([{ target }]).length > 0;
}

/** A section that is headed by its record's title has another heading for the next record. */
function withoutTitledSections(target: Target, titles: string[]): Target {
  const owners = target.owners.filter(
    ({ kind, binds, keys }) =>
      binds || kind !== 'section' || !keys.some(({ text }) => titles.some((title) => mentions(text, title))),
  );
  return { ...target, owners };
}

/** The one heading that counts things after something was typed, as "3 matches" does, is worded otherwise for one. */
function countsResults(heading: string, { index, facts }: ShownStep, { steps }: Demonstration): boolean {
  const counts = (text: string): boolean => /(?:^|\s)\d+\s\p{L}/u.test(text);
  const hasTyped = steps.some((earlier) => earlier.index < index && earlier.step.action === 'fill');
  return hasTyped && counts(heading) && (facts?.headings ?? []).filter(counts).length <= 1;
}

/** `isPrivate` tells the texts that hold a secret. */
export function screenOf(
  shown: ShownStep,
  demonstration: Demonstration,
  isPrivate: (text: string) => boolean,
): { screen?: StepScreen; target?: Target } {
  const { step, facts } = shown;
  if (!facts || !step.target) return {};
  const titles = titlesFor(shown, demonstration);
  const given = [...demonstration.values.values()];
  const varying = [...given, ...titles];
  const varies = (text: string): boolean => isPrivate(text) || varying.some((value) => mentions(text, value));
  const kind = headlineKind(shown, demonstration);

  // A question in the page's own dialog has a check of its own.
  const title = step.question || isPrivate(facts.headline ?? '') ? '' : (facts.headline ?? '');
  const headline = steadyWords(title, varying);
  const wording = facts.wording.filter((text) => !varies(text)).slice(0, MOST_WORDING);
  // With no main heading, the outermost one takes its place as the record's title.
  const sections = kind === 'address' && facts.headline === undefined ? facts.sections.slice(0, -1) : facts.sections;
  // A single letter is an initial, as in an index.
  const section = needsSection(step.target)
    ? sections.find(
        (text) =>
          text.length > 1 &&
          !varies(text) &&
          steadyWords(text, []).length > 0 &&
          !countsResults(text, shown, demonstration),
      )
    : undefined;
  const screen: StepScreen = {
    ...(headline.length > 0 && {
      headline,
      headlineIs: titles.some((text) => !given.includes(text) && mentions(title, text)) ? 'title' : kind,
      wording: wording.map(shortDigest),
    }),
    ...(section !== undefined && {
      section: {
        words: steadyWords(section, []),
        id: section === facts.sections[0] && facts.sectionId ? shortDigest(facts.sectionId) : undefined,
      },
    }),
  };
  return { screen, target: withoutTitledSections(step.target, titles) };
}
