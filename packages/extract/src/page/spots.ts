// Every value in a record, with the traits by which a recipe might find it in another record.

import { type Content, isTool, type Part, textOf } from '@engram/protocol/snapshot';
import { AVATAR_CLASS } from '@engram/protocol/words';
import { formOf, stems } from '../words.js';
import { isMarked, isPart, memoByPart } from './parts.js';

/** An element's text, or one of its other values. */
export const ASPECTS = ['text', 'href', 'src', 'name', 'date', 'checked'] as const;
export type Aspect = (typeof ASPECTS)[number];

/** One place in a record that shows a value. */
export interface Spot {
  aspect: Aspect;
  text: string;
  content: Content;
  /** The part that it is, or that holds it. */
  holder?: Part;
  /**
   * `.price`: it has that mark. `in .price`: something around it has. `<h3`: its tag. `=money`: its form.
   * `own .price`: it is the bare text of something that has. `of .title`: it is the link of a text that has.
   * `by .fa-phone`: it stands beside that icon. `#1/3>0/2`: its place among its siblings, and its parent's.
   */
  traits: string[];
  /** It has no smaller values in it. */
  leaf: boolean;
  struck: boolean;
  tool: boolean;
  /** It is inside one of several similar records. */
  listed: boolean;
}

/** What a value inherits from the parts around it. */
interface Inherited extends Pick<Spot, 'holder' | 'struck' | 'tool' | 'listed'> {
  /** The traits of the wrappers that show nothing but this. */
  own: string[];
  outer: string[];
  place: string[];
}

const MAX_OUTER = 16;
/** A trait by which the markup names a value. */
export const NAMING: RegExp = /^(?:(?:in|own|of|by) )?\./;
/** A mark of the value's own element, and not of something around it. */
export const OWN_MARK: RegExp = /^(?:own )?\./;

/** The icon before a part's only text, which labels it as a word would. */
function iconTraits({ parts = [] }: Part): string[] {
  const [icon, text, ...more] = parts.filter((each) => isPart(each) || textOf(each));
  if (!isPart(icon) || text === undefined || more.length > 0 || textOf(icon) || !textOf(text)) return [];
  const name = isMarked(icon, AVATAR_CLASS)
    ? 'avatar'
    : (icon.drawing ?? (icon.tag === 'i' ? icon.marks?.join(' ') : undefined));
  return name ? [`by .${name}`] : [];
}

/** The marks of the one text that a link wraps. */
function linkedTraits({ parts = [] }: Part): string[] {
  const [only, second] = parts.filter(textOf);
  return isPart(only) && !second ? [...(only.marks ?? []).map((mark) => `of .${mark}`), ...linkedTraits(only)] : [];
}

function formTraits(text: string): string[] {
  const form = formOf(text);
  // "12 reviews" is not "3 sold".
  return form === 'amount' ? [`=amount ${stems(text).at(-1)}`, '=amount'] : [`=${form}`];
}

function collect(region: Content): Spot[] {
  const spots: Spot[] = [];
  const add = (aspect: Aspect, text: string, content: Content, at: Inherited, leaf: boolean): void => {
    const forms = aspect === 'text' || aspect === 'name' ? formTraits(text) : ['=any'];
    const traits = [
      ...at.own,
      ...(aspect === 'href' && isPart(content) ? linkedTraits(content) : []),
      ...(leaf ? at.outer : []),
      ...forms.filter((form) => leaf || form !== '=text'),
      `#${at.place.join('>')}`,
    ];
    const { holder, struck, tool, listed } = at;
    spots.push({ aspect, text, content, traits, leaf, holder, struck, tool, listed });
  };
  const visit = (content: Content, above: Inherited): void => {
    if (!isPart(content)) return void (textOf(content) && add('text', textOf(content), content, above, true));
    if (content.table) return;
    const marks = (content.marks ?? []).map((mark) => `.${mark}`);
    const heading = content.heading ? ['<heading'] : [];
    const at: Inherited = {
      ...above,
      own: [...above.own, ...marks, `<${content.tag}`, ...heading, ...iconTraits(content)],
      holder: content,
      struck: above.struck || content.struck === true,
      tool: above.tool || isTool(content),
      listed: above.listed || (content !== region && content.role === 'item'),
    };
    for (const aspect of ASPECTS)
      if (aspect !== 'text' && content[aspect] !== undefined) add(aspect, String(content[aspect]), content, at, true);

    const { parts = [] } = content;
    const worded = parts.filter(textOf);
    if (worded.length > 1) add('text', textOf(content), content, at, false);
    const named = at.own.filter((trait) => trait.startsWith('.'));
    const outer = [...named.map((trait) => `in ${trait}`), ...above.outer].slice(0, MAX_OUTER);
    let index = 0;
    for (const child of parts) {
      const isWorded = textOf(child) !== '';
      if ((isWorded && worded.length === 1) || parts.length === 1) visit(child, at);
      else {
        const own = isPart(child) ? [] : [...named.map((trait) => `own ${trait}`), ...heading];
        const position = `${isWorded ? index++ : `before ${index}`}/${worded.length}`;
        const place = [...at.place.slice(-1), position];
        visit(child, { ...at, own, outer, place, listed: at.listed || worded.length > 8 });
      }
    }
  };
  visit(region, { own: [], outer: [], place: [], struck: false, tool: false, listed: false });
  return spots;
}

export const spotsIn = memoByPart(collect);

/** A value's markup, without its content. A recipe stores digests of these, to notice a sort of value that is new. */
export function markupSignature({ traits, aspect, listed }: Spot): string {
  const marks = traits.filter((trait) => OWN_MARK.test(trait));
  const icons = traits.filter((trait) => trait.startsWith('by '));
  const isStructural = (trait: string): boolean => trait.startsWith('<') || (!listed && trait.startsWith('#'));
  return [aspect, ...icons, ...(marks.length > 0 ? marks.sort() : traits.filter(isStructural))].join(' ');
}
