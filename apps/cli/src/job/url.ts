import { fillUrl, plainText, type Variables } from '@engram/base';

/** A URL with its variables filled in, or `undefined` if it cannot be opened. */
export function urlFrom(template: string, variables: Variables, base?: string): string | undefined {
  const filled = fillUrl(template, (name) => plainText(variables[name]) ?? '');
  // Without its scheme, `example.com/a` would pass for a path on the flow's own site.
  const against = /^[/?#.]/.test(filled) ? base : undefined;
  if (!URL.canParse(filled, against)) return undefined;
  const { protocol, href } = new URL(filled, against);
  return /^(?:https?|file):$/.test(protocol) ? href : undefined;
}
