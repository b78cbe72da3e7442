// Whether the agent found a variable's record, by a search or at a glance. What it did next may have hung on that.
import { isLonePlaceholder, placeholdersIn } from '@engram/base';
import { isRecordKind, routeOf } from '@engram/protocol';
import { type Finding, findingOf, isListed, listedTexts, type PageContent } from '@engram/protocol/screens';
import { namingParams } from '@engram/protocol/stored';
import { hasLetters } from '@engram/protocol/text';
import { ID_VARIABLE } from '@engram/protocol/words';
import { type TraceStep, writes } from '../../trace/trace.js';
import { MIN_DISTINCTIVE_LENGTH } from '../../trace/values.js';
import { type ShownStep, searchedIn } from './demonstration.js';

/** A screen, and the findings on it with which a replay may go on. With no `allowed`, the variable must name nothing there. */
export interface VariableCheck {
  screen: ShownStep;
  allowed?: Finding[];
}

const NO_CONTENT: PageContent = { texts: [], records: [] };
/** A search's results are on the screen of the step after it, or after the click that sends it. */
const MOST_CLICKS = 2;

const contentOf = ({ contents: [content = NO_CONTENT] }: ShownStep): PageContent => content;
const textsOn = (each: ShownStep): string[] => listedTexts(contentOf(each)).map(({ text }) => text);
const isFound = (finding: Finding): boolean => finding === 'exact' || finding === 'partial';

function enters({ action, values = [] }: TraceStep, name: string): boolean {
  return (action === 'fill' || action === 'goto') && values.flatMap(placeholdersIn).includes(name);
}

function upToWrite(steps: ShownStep[]): ShownStep[] {
  const write = steps.findIndex(({ step }) => writes(step));
  return write < 0 ? steps : steps.slice(0, write + 1);
}

/** It takes a suggestion for the variable, or an element that has just that name, and fails by itself if there is none. */
function picks({ step: { target, chooses } }: ShownStep, name: string): boolean {
  const isNamed = placeholdersIn(target?.name ?? '').includes(name);
  return chooses === true || (isNamed && (target?.role === 'option' || isLonePlaceholder(target?.name ?? '')));
}

function isInRecord({ step: { target } }: ShownStep, name: string): boolean {
  const keys = target?.owners.flatMap(({ kind, keys }) => (isRecordKind(kind) ? keys : [])) ?? [];
  return keys.some(({ text }) => placeholdersIn(text).includes(name));
}

/** The first screen after a step that shows what the site has for the value that it entered. */
function resultsAfter(search: ShownStep, later: ShownStep[], value: string): ShownStep | undefined {
  const [before, wasFound] = [textsOn(search), isFound(findingOf(contentOf(search), value))];
  const showsResults = (each: ShownStep): boolean => {
    if (searchedIn(each.url, value) && each.url !== search.url) return true;
    if (search.step.action === 'goto') return false;
    const sent = [search, ...later.slice(0, later.indexOf(each))];
    if (sent.some(({ step }) => writes(step))) return true;
    if (routeOf(each.url).route !== routeOf(search.url).route) return false;
    const now = new Set(textsOn(each));
    if (before.some((text) => !now.has(text))) return true;
    if (isFound(findingOf(contentOf(each), value))) return !wasFound;
    return sent.some(({ fetched }) => fetched.some((url) => searchedIn(url, value)));
  };
  const clicks = later.filter(({ step }) => step.action !== 'fill' && step.action !== 'select');
  const last = clicks[MOST_CLICKS - 1];
  return later
    .slice(0, last && later.indexOf(last) + 1)
    .find((each) => each.step.action !== 'press' && showsResults(each));
}

/** To an agent that may create the record, a near miss is no hit. To one that acts on the results, any result is. */
function allowedAfter(finding: Finding, later: ShownStep[], name: string): Finding[] {
  const acts = later.some(({ step }) => writes(step) || step.effects?.download);
  if (!acts || later.some(({ step }) => enters(step, name))) return [finding];
  if (isFound(finding)) return ['exact', 'partial'];
  // Results need not show what they were found by.
  const selects = upToWrite(later).some(({ step }) => step.action === 'check' || step.target?.place);
  return finding === 'others' && selects ? ['exact', 'partial', 'others'] : [finding];
}

/** `undefined` if the agent did not search for the variable. */
function searchChecks(steps: ShownStep[], name: string, value: string): VariableCheck[] | undefined {
  const searches = steps.flatMap((each, at) => {
    if (!enters(each.step, name)) return [];
    const rest = steps.slice(at + 1);
    // A form that is sent by POST is a search only if its value is entered once more.
    const isEnteredAgain = rest.some(({ step }) => step.action === 'fill' && enters(step, name));
    const later = isEnteredAgain ? rest : writes(each.step) ? [] : upToWrite(rest);
    const screen = resultsAfter(each, later, value);
    return screen ? { screen, later } : [];
  });
  const [first] = steps;
  if (first && searchedIn(first.url, value)) searches.push({ screen: first, later: steps });
  if (searches.length === 0) return undefined;

  return searches.flatMap(({ screen, later }) => {
    const finding = findingOf(contentOf(screen), value);
    const needsRecord = isFound(finding) && upToWrite(later).some(({ step }) => namingParams([step]).includes(name));
    if (needsRecord || later.slice(0, later.indexOf(screen) + 1).some((each) => picks(each, name))) return [];
    return { screen, allowed: allowedAfter(finding, later, name) };
  });
}

/** The screens that the agent passed before it entered the value in a form, if none of them showed that value. */
function glanceChecks(steps: ShownStep[], name: string, value: string): VariableCheck[] {
  const entry = steps.findIndex(({ step }) => step.action === 'fill' && enters(step, name));
  const form = upToWrite(steps.slice(entry));
  if (
    entry < 0 ||
    !form.some(({ step }) => writes(step)) ||
    form.some((each) => picks(each, name) || isInRecord(each, name))
  )
    return [];
  if (!hasLetters(value) && !ID_VARIABLE.test(name)) return [];
  const before = steps.slice(0, entry + 1);
  // What lay on the way to the record that is being edited says nothing about that record.
  const passed = before.slice(before.slice(0, -1).findLastIndex(({ step }) => namingParams([step]).length > 0) + 1);
  if (before.some((each) => isListed(contentOf(each), value) || findingOf(contentOf(each), value) === 'exact'))
    return [];
  const isLeft = (each: ShownStep, next: ShownStep | undefined): boolean =>
    each.url !== next?.url ||
    each.facts?.headline !== next.facts?.headline ||
    String(textsOn(each)) !== String(textsOn(next));
  return passed.flatMap((screen, at) =>
    screen.contents.length > 0 && isLeft(screen, passed[at + 1]) ? { screen } : [],
  );
}

export function checksFor(steps: ShownStep[], name: string, value: string): VariableCheck[] {
  if (value.length < MIN_DISTINCTIVE_LENGTH) return [];
  return searchChecks(steps, name, value) ?? glanceChecks(steps, name, value);
}
