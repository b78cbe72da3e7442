// What surrounds an element. If that changes, the same button may now act on another record.
import { digest, isWorded, shortDigest, withoutCount, withoutTimes } from '@engram/protocol/text';
import { HINT_CLASS, ID_FIELD, TALLY_TEXT } from '@engram/protocol/words';
import { isNoise } from '../match/screens.js';
import { isGenerated, testIdOf } from '../read/icons.js';
import { piecesIn, textIn } from '../read/pieces.js';
import { ANY_CONTROL } from '../read/roles.js';
import { formNameOf, linkUrlOf } from '../read/urls.js';
import { hasVisibleBox } from '../read/visibility.js';
import { findContainer, recordOf, titleOf } from '../structure/containers.js';
import { sectionsOf } from '../structure/nesting.js';
import { declaredRecord, resemblance } from '../structure/records.js';
import { isBoilerplate, isDialog, mainHeading } from '../structure/sections.js';
import { closest, contains, lineage, queryAll } from '../tree.js';

export const TEXTS_KEPT = 8;
const TEXTS_READ = 200;
const TRANSIENT = '[role=status],[role=alert],[role=log],[aria-live],output,label';
/** These change no record, so what the page is showing does not matter to them. */
const READS_ONLY = '[type=search],[role=searchbox],[role=search] *,search *,summary,[role=tab]';

/** Without the times and counts that change by themselves. */
const stableText = (text = ''): string => withoutCount(withoutTimes(text));

export function mainHeadingText(): string {
  const heading = mainHeading();
  return stableText(heading && textIn(heading));
}

/** The titles of the section and the dialog that an element lies in. */
export function titlesOver(element: Element): string[] {
  const dialog = findContainer(element, ({ kind }) => kind === 'dialog');
  return [sectionsOf(element)[0], dialog].map((container) => stableText(container && titleOf(container)));
}

function significantUrl(): string {
  const { origin, pathname, searchParams, hash } = new URL(location.href);
  // A fragment that names an element only scrolls to it.
  return JSON.stringify([origin, pathname, [...searchParams], document.getElementById(hash.slice(1)) ? '' : hash]);
}

/** The action and the hidden ids that say which record the element's form is about. */
function formIdsOf(element: Element): string[] {
  const form = element.closest('form');
  const ids = [...(form?.querySelectorAll<HTMLInputElement>('input[type=hidden]') ?? [])];
  return [
    form?.getAttribute('action') ?? '',
    ...ids.filter(({ name }) => ID_FIELD.test(name)).map(({ value }) => value),
  ];
}

/** A digest of where an element is and where it leads. */
export function locationDigest(element: Element): string {
  const destination = linkUrlOf(element);
  // The site's menu leads to the same place from every page.
  if (destination?.startsWith('/') && isBoilerplate(element)) return digest(destination);
  const id = element.getAttribute('id') ?? '';
  // In a list these often count the rows, and change with their order.
  const ids = recordOf(element) ? [] : [testIdOf(element), formNameOf(element), isGenerated(id) ? '' : id];
  const place = [significantUrl(), mainHeadingText(), ...titlesOver(element)];
  return digest(JSON.stringify([...place, destination, ...ids, ...formIdsOf(element)]));
}

/** A record with controls of its own says nothing of a control outside it. */
function isOtherRecord(part: Element): boolean {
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
  if (linkUrlOf(element) || element.matches(READS_ONLY)) return [];
  // In a confirmation, such as "Delete 3 files?", a count is what is being agreed to.
  const comparable = (text: string): string =>
    stableText(closest(element, isDialog) ? text : text.replace(TALLY_TEXT, ''));
  const skip = (part: Element): boolean =>
    !contains(part, element) && (part.matches(TRANSIENT) || isNoise(part) || isOtherRecord(part) || isHint(part));
  for (const around of lineage(element).slice(1)) {
    const texts = piecesIn(around, TEXTS_READ, skip)
      .filter(({ control, joined, holder }) => !control && !joined && !contains(element, holder))
      .filter(({ holder }) => !holder.closest('label') && hasVisibleBox(holder))
      .map(({ text }) => comparable(text))
      .filter(isWorded);
    if (texts.length > 0) return texts.map(shortDigest);
  }
  return [];
}
