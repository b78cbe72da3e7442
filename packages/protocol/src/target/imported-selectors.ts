// Selectors as Chrome DevTools Recorder writes them. They serve only until an imported flow has had its first run.

/** Alternatives for one element. Each leads from an ancestor to it, in CSS or after `aria/`, `text/`, `xpath/` or `pierce/`. */
export type Selectors = string[][];

export interface SelectorPart {
  kind: 'aria' | 'text' | 'xpath' | 'pierce' | 'css';
  /** For `aria`, the name alone. */
  body: string;
  role?: string;
}

const PLACES = {
  css: /:(?:nth-[\w-]+\([^)]*\)|(?:first|last)-(?:child|of-type))/g,
  xpath: /\[\s*(?:\d+|last\(\)[^\]]*|position\(\)[^\]]*)\s*\]/g,
};

export function partOf(selector: string): SelectorPart {
  const [, kind = 'css', body = selector] = /^(aria|text|xpath|pierce)\/(.*)$/s.exec(selector) ?? [];
  if (kind !== 'aria') return { kind: kind as SelectorPart['kind'], body };
  const said: Record<string, string> = {};
  const rest = body.replace(/\[\s*(name|role)\s*=\s*(["'])(.*?)\2\s*\]/g, (_, key, _mark, value) => {
    said[key] = value;
    return '';
  });
  return { kind, body: said.name ?? rest, role: said.role };
}

/** What a selector says that a person would read on the page, outermost first. */
export function wordsIn(chain: string[]): string[] {
  return chain.map(partOf).flatMap(({ kind, body }) => ((kind === 'aria' || kind === 'text') && body.trim()) || []);
}

/** The selector without the parts that count elements. */
export function unplaced(selector: string): string {
  const { kind } = partOf(selector);
  if (kind === 'aria' || kind === 'text') return selector;
  return kind === 'xpath' ? selector.replace(PLACES.xpath, '') : selector.replace(PLACES.css, ':is(*)');
}

export function countsElements(chain: string[]): boolean {
  return chain.some((part) => unplaced(part) !== part);
}

/** `element "Delete"`, without an article. */
export function selectorsInWords(selectors: Selectors): string {
  const said = selectors.map(wordsIn).find((words) => words.length > 0);
  const quoted = (text: string): string => JSON.stringify(text);
  return said
    ? `element ${said.toReversed().map(quoted).join(' in ')}`
    : `element at ${selectors[0]?.join(' ') ?? 'no selector'}`;
}
