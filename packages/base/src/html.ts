// An HTML template tag that escapes every value, except other `Html`.
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type HtmlPart = Html | string | number | false | undefined | HtmlPart[];

function sourceOf(part: HtmlPart): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join('');
  if (part === false || part === undefined) return '';
  // A direction override would reorder the words around it.
  return String(part)
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, ' ')
    .replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

export function html(literals: TemplateStringsArray, ...parts: HtmlPart[]): Html {
  return new Html(literals.map((literal, index) => literal + sourceOf(parts[index])).join(''));
}
