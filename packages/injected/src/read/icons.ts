// Names for elements that show a picture and no words.
import { TEST_ID_ATTRIBUTES } from '@engram/protocol';
import { hash32, squash } from '@engram/protocol/text';
import {
  GENERATED_TOKEN,
  ICON_CLASS,
  ICON_MODIFIER,
  ICON_VARIANT,
  PURPOSE_ATTRIBUTE,
  STYLING_WORD,
} from '@engram/protocol/words';
import { queryAll } from '../tree.js';
import { isLigature } from './pieces.js';
import { isRendered } from './visibility.js';

export function testIdOf(element: Element): string | undefined {
  return TEST_ID_ATTRIBUTES.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
}

/** Whether a class or id was made by a program, and so may differ on the next load. */
export function isGenerated(token: string): boolean {
  return GENERATED_TOKEN.test(token);
}

/** `firstName` and `first_name` as `first name`. */
export function humanised(token: string): string {
  return squash(token.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/[-_.[\]]+/g, ' ')).toLowerCase();
}

function pictureIn(part: Element): string | undefined {
  if (isLigature(part)) return part.textContent ?? undefined;
  for (const token of part.classList) {
    const [, after, before] = ICON_CLASS.exec(token) ?? [];
    const name = after ?? before;
    if (name && !ICON_MODIFIER.test(name)) return name;
  }
  if (part.localName === 'use') return (part.getAttribute('href') ?? part.getAttribute('xlink:href'))?.split('#')[1];
  if (part.localName === 'img') return /([\w-]+)\.\w+(?:\?|$)/.exec(part.getAttribute('src') ?? '')?.[1];
  const named = part.getAttribute('data-icon') ?? part.getAttribute('data-lucide') ?? part.getAttribute('icon');
  if (part.localName === 'svg') return named ?? part.getAttribute('data-testid') ?? undefined;
  return named ?? (part.localName.endsWith('-icon') ? part.getAttribute('name') : null) ?? undefined;
}

/** What the element's icon is called: `trash` for `fa-trash-alt`. */
export function iconName(element: Element): string {
  for (const part of [...queryAll('*', element).slice(0, 8), element]) {
    const picture = (part === element || isRendered(part)) && pictureIn(part);
    const name = picture && squash(humanised(picture).replace(ICON_VARIANT, ''));
    if (name) return name;
  }
  return '';
}

/** The name of the file that a style sheet draws in the element, as a background or a mask. */
export function styledPictureOf(element: Element): string {
  const styles = [element, ...queryAll('*', element).slice(0, 2)].flatMap((part) =>
    [null, '::before', '::after'].map((pseudo) => getComputedStyle(part, pseudo)),
  );
  const files = styles.flatMap(
    ({ backgroundImage, maskImage, content }) =>
      /url\("(?!data:)[^"]*?([\w-]+)\.\w+["?#]/.exec(`${backgroundImage} ${maskImage} ${content}`)?.[1] ?? [],
  );
  return squash(humanised(files[0] ?? '').replace(ICON_VARIANT, ''));
}

function meant(token: string | null): string {
  if (!token || isGenerated(token)) return '';
  return humanised(token)
    .split(' ')
    .filter((word) => word.length > 1 && !STYLING_WORD.test(word))
    .join(' ');
}

/** What the markup says that the element does. */
export function purposeOf(element: Element): string {
  const purposes = [...element.attributes].filter(({ name }) => PURPOSE_ATTRIBUTE.test(name));
  return [...purposes.map(({ value }) => value), element.getAttribute('name')].map(meant).find(Boolean) ?? '';
}

export function classNameOf(element: Element): string {
  const classes = [...element.classList].filter((token) => /^[a-z]+(?:-[a-z]+)*$/.test(token));
  return classes.map(meant).find((word) => word.length > 3) ?? '';
}

/** The last resort: what the markup calls the element, or a digest of its drawing. */
export function markupName(element: Element): string {
  const purpose = purposeOf(element);
  if (purpose) return purpose;

  const label = meant(testIdOf(element) ?? null) || meant(element.id);
  const drawing = element.localName === 'svg' ? element : element.querySelector('svg');
  if (!drawing) return label || classNameOf(element);
  // Under one test id, a play button turns into a pause button: the drawing is part of the name.
  const shapes = drawing.innerHTML.replace(/ (?:class|id|style|fill|stroke)="[^"]*"/g, '');
  return squash(`${label} icon ${(hash32(shapes) % 36 ** 3).toString(36)}`);
}
