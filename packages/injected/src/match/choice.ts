// A model that is told "all", "the unread one" or "the first free" answers with today's elements, and may call that a pick
// by label or position. So what it passed over is kept, and its answer holds only while there is nothing new to rule on.
import {
  type Action,
  type DescribeHints,
  familyOf,
  isRecordKind,
  type ModelChoice,
  type Owner,
  type Position,
  type Target,
  textsOf,
} from '@engram/protocol';
import { isVetoed, judgeOwner } from '@engram/protocol/match';
import { mentions, shortDigest, significantWords, withoutTimes, words } from '@engram/protocol/text';
import { nameOf } from '../read/names.js';
import { textIn } from '../read/pieces.js';
import { targetRole } from '../read/roles.js';
import { checkedState, isDisabled, isUnfolded } from '../read/state.js';
import { linkUrlOf } from '../read/urls.js';
import { isInert, isVisible } from '../read/visibility.js';
import { type Container, recordOf, titleOf } from '../structure/containers.js';
import { markOf, otherRecords } from '../structure/records.js';
import { isBoilerplate } from '../structure/sections.js';
import { childrenOf, contains, lineage } from '../tree.js';
import { queryByRole } from './candidates.js';
import { candidateOf } from './facts.js';
import { shownDigest } from './judged.js';
import { countedRecords, listedRecord } from './positions.js';

/** A choice among more is remembered as one by content. */
export const MOST_SEEN = 200;

type Question = Omit<ModelChoice, 'seen'>;

function digestsOf(text: string): string[] {
  return significantWords(text).map(shortDigest);
}

function isSaid(text: string, { cue }: Question): boolean {
  const digests = digestsOf(text);
  return digests.length > 0 && digests.every((word) => cue.includes(word));
}

/** A test for the texts that have each of the instruction's words that this one has. */
function fitsLike(text: string, { cue }: Question): (other: string) => boolean {
  const wanted = digestsOf(text).filter((word) => cue.includes(word));
  return (other) => wanted.length === 0 || wanted.every((word) => digestsOf(other).includes(word));
}

function textOfRecord(element: Element): string {
  return (recordOf(element)?.fields() ?? []).map(({ text }) => text).join(' ');
}

/** The owners that the instruction names in full. Nothing outside them can be meant. */
function scopesOf({ owners, otherValues }: Target, question: Question): Owner[] {
  return owners.filter(
    ({ binds, keys }) => binds === 'named' && (otherValues || keys.every(({ text }) => isSaid(text, question))),
  );
}

/** `delete`, of "Delete Ann" in Ann's row. */
function controlName(element: Element, record: Container): string {
  const title = words(titleOf(record) ?? '');
  return words(nameOf(element))
    .filter((word) => !title.includes(word))
    .join(' ');
}

/** The same control in another record, another toggle, or a like neighbour, as "Remove red" is to "Remove blue". */
function isOfSeries(element: Element, other: Element, question: Question): boolean {
  const [record, othersRecord] = [recordOf(element), recordOf(other)];
  if (!record !== !othersRecord) return false;
  if (record && othersRecord && controlName(element, record) === controlName(other, othersRecord)) return true;
  if (question.action === 'hover' || isSaid(nameOf(element), question)) return false;
  if (checkedState(element) !== undefined) return true;
  if (record || question.action !== 'click' || linkUrlOf(element) || markOf(element) !== markOf(other)) return false;
  const sharesWord = digestsOf(nameOf(other)).some((word) => digestsOf(nameOf(element)).includes(word));
  return sharesWord && contains(lineage(element)[2] ?? element, other);
}

function canTake(element: Element, action: Action): boolean {
  const isDone = (action === 'check' || action === 'uncheck') && checkedState(element) === (action === 'check');
  return !isDone && isVisible(element) && !isDisabled(element) && !isInert(element);
}

/** What a click on it would undo. */
function stateOf(element: Element, action: Action): string {
  return action === 'click' ? String(checkedState(element) ?? isUnfolded(element) ?? '') : '';
}

/** Whether the instruction calls the record by its title, or by a name that only its element has. */
function isRecordCalled(element: Element, question: Question): boolean {
  const record = recordOf(element);
  if (digestsOf(titleOf(record) ?? '').some((word) => question.cue.includes(word))) return true;
  const name = nameOf(element);
  if (!record || !isSaid(name, question) || otherRecords(record.element, 1).length === 0) return false;
  return queryByRole(familyOf(targetRole(element))).every((other) => other === element || nameOf(other) !== name);
}

function seenByLabel(element: Element, target: Target, question: Question): string[] {
  const scopes = scopesOf(target, question);
  const record = recordOf(element);
  // A record that was asked for was not judged by its other data, which is then free to change.
  const isCalled = scopes.some(({ kind }) => isRecordKind(kind)) || isRecordCalled(element, question);
  const recordMark = (own: Container | undefined): string =>
    !own || isCalled ? withoutTimes(titleOf(own) ?? '') : shownDigest(own.cells ?? [own.element]);
  const fits = fitsLike(textOfRecord(element), question);
  const rivals = queryByRole(familyOf(target.role)).filter(
    (other) =>
      other !== element &&
      canTake(other, question.action) &&
      isOfSeries(element, other, question) &&
      isBoilerplate(other) === isBoilerplate(element) &&
      fits(textOfRecord(other)) &&
      scopes.every((owner) => !isVetoed(judgeOwner(owner, candidateOf(other)))),
  );
  const own = `${stateOf(element, question.action)}${isCalled ? '' : recordMark(record)}`;
  const others = rivals
    .slice(0, MOST_SEEN + 1)
    .map((other) => [nameOf(other), stateOf(other, question.action), recordMark(recordOf(other))].join());
  return [...(own ? [own] : []), ...others].map(shortDigest);
}

/** Its place among those of its list that are usable and have the instruction's words. */
function seenByPosition(element: Element, { index, count }: Position, question: Question): string[] {
  const record = listedRecord(element);
  const own = record ?? element;
  const list = record ? countedRecords(record) : childrenOf(lineage(element)[1] ?? element);
  const fits = fitsLike(textIn(own), question);
  const family = familyOf(targetRole(element));
  const isUsable = (each: Element): boolean =>
    (familyOf(targetRole(each)) === family ? [each] : queryByRole(family, each)).some((one) => !isDisabled(one));
  const eligible = list.filter((each) => each === own || (isUsable(each) && fits(textIn(each))));
  const [before, after] = [eligible.indexOf(own), eligible.length - 1 - eligible.indexOf(own)];
  const place = count === undefined ? [index < 0 ? after : before] : [before, after];
  return [shortDigest(`${place} ${question.cue.filter((word) => digestsOf(textIn(own)).includes(word))}`)];
}

function seenNow(element: Element, target: Target, question: Question): string[] {
  return target.place ? seenByPosition(element, target.place, question) : seenByLabel(element, target, question);
}

/** Whether a quoted text or a variable stands in the element's name, which then says which one it is for any value. */
export function isNamedByValue(name: string, { given }: DescribeHints): boolean {
  return given.some((text) => mentions(name, text));
}

/** `undefined` if the instruction leaves nothing to choose: it gives the element's name, or all of its record's. */
export function choiceOf(element: Element, target: Target, hints: DescribeHints): ModelChoice | undefined {
  const { action, given, byModel } = hints;
  const said = [hints.said, ...given, ...(byModel?.typed ?? [])].join(' ');
  const shown = target.place
    ? textIn(listedRecord(element) ?? element)
    : [...textsOf(target), textOfRecord(element)].join(' ');
  // A position holds for any value of a parameter.
  const isCue = (word: string): boolean =>
    mentions(target.place ? hints.said : said, word) && !(target.place && mentions(given.join(' '), word));
  const question = { action, cue: [...new Set(significantWords(shown).filter(isCue).map(shortDigest))] };
  const isInNamedRecord = scopesOf(target, question).some(({ kind, outer }) => isRecordKind(kind) && !outer);
  const isSingledOut = isNamedByValue(target.name, hints) || (isInNamedRecord && checkedState(element) === undefined);
  if (isSingledOut && !target.place && stateOf(element, action) === '') return undefined;
  return { ...question, seen: seenNow(element, target, question) };
}

export function isAsChosen(element: Element, target: Target): boolean {
  const { choice } = target;
  return !choice || seenNow(element, target, choice).every((mark) => choice.seen.includes(mark));
}
