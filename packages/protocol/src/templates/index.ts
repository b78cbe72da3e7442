// A template is text with `{{name}}` placeholders. `{{{{` stands for two literal braces, so that page text can be put
// in a template without becoming a placeholder.

const PLACEHOLDER = /\{\{\{\{|\{\{\s*([\p{L}\p{N}_$@][\p{L}\p{N}_$.:-]*|\d+:@\w+)\s*\}\}/gu;

export function placeholder(name: string): string {
  return `{{${name}}}`;
}

/** A template that gives exactly `text`. */
export function literal(text: string): string {
  return text.replaceAll('{{', '{{{{');
}

export function placeholdersIn(template: string): string[] {
  if (!template.includes('{{')) return [];
  return [...template.matchAll(PLACEHOLDER)].flatMap(([, name]) => name ?? []);
}

/** Whether a template is one placeholder and nothing else. */
export function isLonePlaceholder(template: string): boolean {
  return /^\{\{[^{}]+\}\}$/.test(template);
}

/** Fills a template in one pass: a value that looks like a placeholder stays as it is. */
export function fill(template: string, textOf: (name: string) => string): string {
  if (!template.includes('{{')) return template;
  return template.replace(PLACEHOLDER, (_, name: string | undefined) => (name === undefined ? '{{' : textOf(name)));
}
