// What every snapshot says of an element, whether it is taken to read data or to act. No secret leaves the page in it.
import { MASK } from '@engram/protocol/masking';
import type { Part } from '@engram/protocol/snapshot';
import { squash } from '@engram/protocol/text';
import { handleOf } from '../handles.js';
import { nameOf } from '../read/names.js';
import { typedText } from '../read/rich-text.js';
import { roleOf } from '../read/roles.js';
import { holdsTypedSecret, isSecretField, mask } from '../read/secret-fields.js';
import { headingLevel } from '../structure/sections.js';

export function safeText(text: string | null | undefined): string | undefined {
  return (text && mask(squash(text))) || undefined;
}

/** It keeps its line breaks, and the indentation of its lines. */
export function safeValue(field: Element, text = typedText(field)): string | undefined {
  const value = text.trim().includes('\n') ? mask(text.replace(/^\n+/, '').trimEnd()) : safeText(text);
  return value && (isSecretField(field) || holdsTypedSecret(field)) ? MASK : value;
}

export function basePart(element: Element): Part {
  const [tag, role] = [element.localName, roleOf(element)];
  if (role === 'iframe') return { tag, frame: handleOf(element), name: mask(nameOf(element)) };
  if (role === 'heading') return { tag, heading: headingLevel(element) };
  return tag === 'time' ? { tag, date: safeText(element.getAttribute('datetime')) } : { tag };
}
