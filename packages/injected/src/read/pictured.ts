// What a screenshot of the viewport shows, and where, so that secrets can be masked in it and candidates marked.
import { familyOf, type Pictured, type PicturedBox, type Target } from '@engram/protocol';
import { handleOf, inWords } from '../handles.js';
import { queryByRole } from '../match/candidates.js';
import { queryByName } from '../match/find.js';
import { forgetReadings } from '../memo.js';
import { closest, parentOf, queryAll, rescan, roots } from '../tree.js';
import { currentMasker, holdsTypedSecret, isSecretField } from './secret-fields.js';
import { boxOf, hasVisibleBox, isInline, isVisible } from './visibility.js';

const MOST_CANDIDATES = 8;
const CONTROL_ROLES = ['button', 'link', 'textbox', 'combobox', 'checkbox', 'radio', 'tab', 'menuitem', 'option'];
/** A code may be drawn as one box for each few characters. */
const LONGEST_FRAGMENT = 4;

const isInView = ({ right, bottom, x, y, width, height }: DOMRect): boolean =>
  width > 0 && height > 0 && right > 0 && bottom > 0 && x < innerWidth && y < innerHeight;
const plain = ({ x, y, width, height }: DOMRect): PicturedBox => ({ x, y, width, height });

/** By block, since markup may cut a secret in pieces. */
function textsInView(): Pictured['texts'] {
  const blocks = new Map<Element, { text: string; boxes: PicturedBox[] }>();
  const range = document.createRange();
  for (const root of roots()) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      const parent = node.parentElement ?? (root as ShadowRoot).host;
      const own = node.textContent?.trim() && closest(parent, (each) => !isInline(each));
      if (!own) continue;
      const isFragment = own.textContent.trim().length <= LONGEST_FRAGMENT;
      const block = (isFragment && parentOf(own)) || own;
      const found = blocks.get(block) ?? { text: '', boxes: [] };
      range.selectNodeContents(node);
      found.text += node.textContent;
      found.boxes.push(...[...range.getClientRects()].filter(isInView).map(plain));
      blocks.set(block, found);
    }
  }
  return [...blocks.values()].filter(({ boxes }) => boxes.length > 0);
}

function fieldsInView(): Pictured['texts'] {
  const fields = queryAll('input, textarea, select, [contenteditable]') as HTMLInputElement[];
  return fields
    .filter((field) => isInView(boxOf(field)))
    .map((field) => {
      const text = field.value ?? field.textContent;
      const isSecret = text !== '' && (isSecretField(field) || holdsTypedSecret(field) || field.maxLength === 1);
      return { text, boxes: [plain(boxOf(field))], isSecret };
    });
}

/** Those of the target's name, or failing that of its role. */
function likeTarget(target: Target): Element[] {
  const named = queryByName(target).filter(isVisible);
  const family = familyOf(target.role);
  return named.length > 0 || family === 'text' ? named : queryByRole(family).filter(isVisible);
}

function ofAnyRole(name: string): Element[] {
  const withRole = (role: string): Element[] => queryByName({ role, name, owners: [] }).filter(isVisible);
  const controls = [...new Set(CONTROL_ROLES.flatMap(withRole))];
  return controls.length > 0 ? controls : withRole('text');
}

/** The first is brought into view if none is. */
function candidatesFor(wanted: Target | string): Pictured['candidates'] {
  const all = typeof wanted === 'string' ? ofAnyRole(wanted) : likeTarget(wanted);
  if (!all.some((each) => isInView(boxOf(each)))) all[0]?.scrollIntoView({ block: 'center', behavior: 'instant' });
  forgetReadings();
  const shown = all.filter((each) => isInView(boxOf(each))).slice(0, MOST_CANDIDATES);
  return shown.map((each) => ({ label: inWords(each), box: plain(boxOf(each)) }));
}

/** Of a step that has no target yet, `wanted` is the name that it gave. */
export function pictured(wanted: Target | string | null): Pictured {
  rescan();
  const candidates = wanted ? candidatesFor(wanted) : [];
  const frames = queryAll('iframe, frame, embed, object').filter(
    (each) => hasVisibleBox(each) && isInView(boxOf(each)),
  );
  return {
    width: innerWidth,
    height: innerHeight,
    candidates,
    texts: [...textsInView(), ...fieldsInView()].map((each) => ({
      ...each,
      isSecret: each.isSecret || currentMasker().finds(each.text),
    })),
    frames: frames.map((each) => ({ handle: handleOf(each), box: plain(boxOf(each)) })),
  };
}
