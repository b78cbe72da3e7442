import { fill } from '@engram/protocol/templates';
import { invalidArgument } from './errors.js';

const PARTS = /^(?:(\{\{[^{}]+\}\})|(\w+:\/\/[^/?#]*))?([^?#]*)(.*)$/s;

/**
 * Fills a URL template. A variable at its start may be a whole URL. Any other is encoded, so that it cannot escape
 * its host, path segment or parameter.
 */
export function fillUrl(template: string, textOf: (name: string) => string): string {
  const [, base = '', origin = '', path = '', query = ''] = PARTS.exec(template) ?? [];
  const encoded = (name: string): string => encodeURIComponent(textOf(name).toWellFormed());
  const withPort = (name: string): string => encoded(name).replace(/%3A|%5B|%5D/g, decodeURIComponent);
  const segment = (name: string): string => {
    // A browser resolves `.` and `..` as relative segments, however they are encoded.
    if (!/^\.{1,2}$/.test(textOf(name))) return encoded(name);
    const summary = `the variable "${name}" is only dots, which a path cannot hold`;
    throw invalidArgument(summary, 'The address was not opened. Pass another value.', { variable: name });
  };
  const start = fill(base, textOf) + fill(origin, withPort);
  // A route in the hash has segments too.
  const rest = fill(path, segment) + fill(query, query.startsWith('#') ? segment : encoded);
  return (rest.startsWith('/') && base ? start.replace(/\/$/, '') : start) + rest;
}
