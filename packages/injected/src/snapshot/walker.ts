// Turns a document into plain data, without the value of any secret field.
import { MASK } from '@engram/protocol/masking';
import type { Content, PageSnapshot, Part } from '@engram/protocol/snapshot';
import { squash } from '@engram/protocol/text';
import { handleOf } from '../handles.js';
import { nameOf } from '../read/names.js';
import { roleOf } from '../read/roles.js';
import { holdsTypedSecret, isSecretField, mask } from '../read/secret-fields.js';
import { heldValue } from '../read/state.js';
import { headingLevel } from '../structure/sections.js';
import { isSealedHost } from '../tree.js';
import { DEEPEST, flattened } from './deep.js';
import { type CachedStyle, styleIn, topStyle } from './styles.js';

/** The traversal, and what every snapshot says of an element. A subclass adds the detail that its reader needs. */
export abstract class Walker {
  #sealed = false;

  /** Whether the element, or anything in it, may be in the snapshot. */
  protected abstract isRead(element: Element, style: CachedStyle): boolean;
  /** The element's own text and its child elements, in order. */
  protected abstract nodesOf(element: Element): (string | Element)[];
  /** Adds the detail and the content. `undefined` leaves the element out. */
  protected abstract complete(part: Part, element: Element, style: CachedStyle): Part | undefined;

  snapshot(): PageSnapshot {
    const body = (document.body && this.partOf(document.body, topStyle())) ?? { tag: 'body' };
    if (document.readyState === 'loading') body.role = 'busy';
    const lang = document.documentElement?.lang ?? '';
    return { body, title: mask(document.title), lang, sealed: this.#sealed, timeOrigin: performance.timeOrigin };
  }

  partOf(element: Element, parent: CachedStyle): Part | undefined {
    const style = styleIn(parent, element);
    if (!this.isRead(element, style)) return undefined;
    this.#sealed ||= isSealedHost(element);

    const part: Part = { tag: element.localName };
    const role = roleOf(element);
    if (role === 'heading') part.heading = headingLevel(element);
    if (element instanceof HTMLTimeElement) part.date = this.text(element.dateTime);
    if (role === 'iframe') Object.assign(part, { frame: handleOf(element), name: mask(nameOf(element)) });
    return this.complete(part, element, style);
  }

  /** Page text as it may leave the page. */
  protected text(text: string | null | undefined): string | undefined {
    return (text && mask(squash(text))) || undefined;
  }

  protected valueIn(field: Element): string | undefined {
    const value = this.text(heldValue(field));
    return value && (isSecretField(field) || holdsTypedSecret(field)) ? MASK : value;
  }

  /** `nodesOf`, with the wrappers left out where the tree is too deep to recurse. Their text becomes parts. */
  protected childrenOf(element: Element, style: CachedStyle): (Content | Element)[] {
    // A table's rows are read without coming here, so the exact depth may be skipped.
    if (style.depth < DEEPEST) return this.nodesOf(element);
    return flattened<Content>(element, this.nodesOf(element), (wrapper) => {
      const nodes = this.isRead(wrapper, styleIn(topStyle(), wrapper)) ? this.nodesOf(wrapper) : [];
      return nodes.flatMap<Content | Element>((node) => {
        if (typeof node !== 'string') return node;
        const text = this.text(node);
        return text ? { tag: wrapper.localName, parts: [text] } : [];
      });
    });
  }
}
