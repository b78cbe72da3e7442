// Reads the body of a write as a flat list of fields.

export interface WriteField {
  /** A form's name for it, or its path in a JSON body, such as `lines.0.qty`. */
  name: string;
  /** A file's value is its name. */
  value: string;
}

/** The name of the one field of a body that has no structure. */
const WHOLE_BODY = 'body';
const FORM_TYPE = /^(?:application\/x-www-form-urlencoded|multipart\/form-data)/i;
/** `fetch` labels any string as plain text, so a body is also known by its look. */
const URL_ENCODED = /^[^\s=&]+=[^\s&]*(?:&[^\s=&]+=[^\s&]*)*$/;

function parsedJson(text: string): object | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  try {
    // A long id would be rounded as a number, so every number is kept as it is written.
    return JSON.parse(text.replace(/"(?:[^"\\]+|\\.)*"|-?\d[\d.eE+-]*/g, (it) => (it[0] === '"' ? it : `"${it}"`)));
  } catch {
    return undefined;
  }
}

function leavesOf(value: unknown, path: string[]): WriteField[] {
  if (typeof value !== 'object' || value === null) return [{ name: path.join('.'), value: String(value ?? '') }];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]));
}

/** A form's field may hold JSON, as a GraphQL upload's `operations` does. It is listed whole, and then by its parts. */
function withParts(field: WriteField): WriteField[] {
  const json = parsedJson(field.value);
  return json ? [field, ...leavesOf(json, [field.name])] : [field];
}

async function formFields(bytes: Uint8Array, type: string): Promise<WriteField[]> {
  const form = await new Response(new Uint8Array(bytes), { headers: { 'content-type': type } }).formData();
  return [...form].map(([name, value]) => ({ name, value: typeof value === 'string' ? value : value.name }));
}

/** `undefined` for a body that cannot be read, such as a compressed one. */
export async function fieldsOf({
  body,
}: {
  body?: { type: string; bytes: Uint8Array };
}): Promise<WriteField[] | undefined> {
  if (!body) return undefined;
  const { type, bytes } = body;
  if (bytes.length === 0) return [];
  try {
    if (/^multipart\//i.test(type)) return (await formFields(bytes, type)).flatMap(withParts);
    const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    const json = parsedJson(text);
    if (json) return leavesOf(json, []);
    if (FORM_TYPE.test(type) || URL_ENCODED.test(text))
      return [...new URLSearchParams(text)].flatMap(([name, value]) => withParts({ name, value }));
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they show a binary format
    return /[\0-\x08]/.test(text) ? undefined : [{ name: WHOLE_BODY, value: text }];
  } catch {
    return undefined;
  }
}
