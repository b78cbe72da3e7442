import { digest, isWorded, shortDigest } from '@engram/protocol/text';
import { HINT_CLASS, ID_FIELD, SORT_OR_TRACKING_PARAMETER, TALLY_TEXT } from '@engram/protocol/words';
import { isNoise } from '../match/screens.js';
import { isGenerated, testIdOf } from '../read/icons.js';
import { piecesIn } from '../read/pieces.js';
import { ANY_CONTROL } from '../read/roles.js';
import { formNameOf, linkUrlOf } from '../read/urls.js';
import { hasVisibleBox } from '../read/visibility.js';
import { recordOf } from '../structure/containers.js';
import { declaredRecord, resemblance } from '../structure/records.js';
import { isBoilerplate, isDialog } from '../structure/sections.js';
import { closest, contains, lineage, queryAll } from '../tree.js';
import { headlineText, steady, titlesOver } from './fingerprint.js';

export const TEXTS_KEPT = 8;
const TEXTS_READ = 200;
const PASSING = '[role=status],[role=alert],[role=log],[aria-live],output,label';
/** These change no record, so what the page is showing does not matter to them. */
const ONLY_LOOKS = '[type=search],[role=searchbox],[role=search] *,search *,summary,[role=tab]';

function address(): string {
  const { origin, pathname, searchParams, hash } = new URL(location.href);
  const query = [...searchParams].filter(([name]) => !SORT_OR_TRACKING_PARAMETER.test(name));
  // A fragment that names an element only scrolls to it.
  return JSON.stringify([origin, pathname, query, document.getElementById(hash.slice(1)) ? '' : hash]);
}

/** What the element's form says that it is about. */
function subjectOfForm(element: Element): string[] {
  const form = element.closest('form');
  const ids = [...(form?.querySelectorAll<HTMLInputElement>('input[type=hidden]') ?? [])];
  return [
    form?.getAttribute('action') ?? '',
    ...ids.filter(({ name }) => ID_FIELD.test(name)).map(({ value }) => value),
  ];
}

export function settingOf(element: Element): string {
  const destination = linkUrlOf(element);
  // The site's menu leads to the same place from every page.
  if (destination?.startsWith('/') && isBoilerplate(element)) return digest(destination);
  const id = element.getAttribute('id') ?? '';
  // In a list these often count the rows, and change with their order.
  const marks = recordOf(element) ? [] : [testIdOf(element), formNameOf(element), isGenerated(id) ? '' : id];
  const place = [address(), headlineText(), ...titlesOver(element)];
  return digest(JSON.stringify([...place, destination, ...marks, ...subjectOfForm(element)]));
}

/** A record with controls of its own says nothing of a control outside it. */
function isOthers(part: Element): boolean {
  const isCustom = part.localName.includes('-');
  const isRepeated = (): boolean =>
    [part.previousElementSibling, part.nextElementSibling].some(
      (other) => other && (resemblance(part, other) === 'class' || (isCustom && other.localName === part.localName)),
    );
  return (declaredRecord(part) !== undefined || isRepeated()) && queryAll(`${ANY_CONTROL},iframe`, part).length > 0;
}

/** A field's help, error or count of characters, which changes as the field is filled. */
function isHint(part: Element): boolean {
  if (part.querySelector(ANY_CONTROL)) return false;
  const id = CSS.escape(part.getAttribute('id') ?? '');
  const describes = `:is(input,textarea,select):is([aria-describedby~="${id}"],[aria-errormessage~="${id}"])`;
  if (id && (part.getRootNode() as ParentNode).querySelector(describes)) return true;
  const isBesideField = Boolean(part.parentElement?.querySelector('input:not([type=hidden]),textarea,select'));
  return isBesideField && HINT_CLASS.test(part.getAttribute('class') ?? '');
}

/** The nearest plain text around an element that is in no record: a detail pane's "Alice", over its Delete button. */
export function textsAround(element: Element): string[] {
  if (linkUrlOf(element) || element.matches(ONLY_LOOKS)) return [];
  // In a question, as in "Delete 3 files?", a count is what is being agreed to.
  const lasting = (text: string): string => steady(closest(element, isDialog) ? text : text.replace(TALLY_TEXT, ''));
  const skip = (part: Element): boolean =>
    !contains(part, element) && (part.matches(PASSING) || isNoise(part) || isOthers(part) || isHint(part));
  for (const around of lineage(element).slice(1)) {
    const texts = piecesIn(around, TEXTS_READ, skip)
      .filter(({ control, joined, holder }) => !control && !joined && !contains(element, holder))
      .filter(({ holder }) => !holder.closest('label') && hasVisibleBox(holder))
      .map(({ text }) => lasting(text))
      .filter(isWorded);
    if (texts.length > 0) return texts.map(shortDigest);
  }
  return [];
}
