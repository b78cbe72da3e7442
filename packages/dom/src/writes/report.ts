// A write as callers are shown it, without secrets.
import { unescape as percentDecode } from 'node:querystring';
import { MASK, type Redactor, type WriteReport } from '@engram/base';
import { isSecretField, isSecretInUrl } from '@engram/protocol/words';
import type { Write } from '../driver/port.js';
import { fieldsOf, type WriteField } from './fields.js';

const LOGIN = /(?<=^\w+:\/\/)[^/?#]*@/;
/** In the query, or in the path, as `;jsessionid=…` is. */
const PARAMETER = /(?<=[?&;])([^=?&;/]+)=[^&;?]+/g;

function urlWithoutSecrets(url: string, redactor: Redactor): string {
  return redactor
    .text(url.replace(/#.*/s, '').replace(LOGIN, ''))
    .replace(PARAMETER, (whole, name: string) => (isSecretInUrl(percentDecode(name)) ? `${name}=${MASK}` : whole));
}

function fieldsWithoutSecrets(fields: WriteField[], redactor: Redactor): WriteField[] {
  const secretNames = fields.flatMap(({ name, value }) => (value !== '' && isSecretField(name) ? name : []));
  // A field that holds JSON is listed whole as well as by its parts, so it is as secret as any of them.
  const isSecret = (name: string): boolean => secretNames.some((each) => `${each}.`.startsWith(`${name}.`));
  return fields.map(({ name, value }) => redactor.data({ name, value: isSecret(name) ? MASK : value }));
}

export function reportOfWrite({ method, url, status = -1, unchecked, fate }: Write, redactor: Redactor): WriteReport {
  return {
    method,
    url: urlWithoutSecrets(url, redactor),
    ...(fate === 'sent' && status >= 0 && { status }),
    checked: unchecked !== undefined,
    ...(unchecked && { unchecked: redactor.data(unchecked) }),
    ...(fate !== 'sent' && { sent: false }),
  };
}

/** What a report adds for someone who must judge the write. */
export async function contentOfWrite(
  write: Write,
  redactor: Redactor,
): Promise<Pick<WriteReport, 'fields' | 'unreadable'>> {
  const fields = await fieldsOf(write);
  return fields ? { fields: fieldsWithoutSecrets(fields, redactor) } : { unreadable: true };
}
