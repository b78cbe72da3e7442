import { hash32 } from '../text/text.js';
import { SECRET_PARAMETER } from '../words/secrets.js';
import { SEARCH_PARAMETER } from '../words/urls.js';
import type { Screen } from './target.js';

/** The part of a screen that its URL gives. Order, tracking tags, tokens and the port play no part. */
export function routeOf(href: string): Pick<Screen, 'route' | 'query'> {
  const url = new URL(href);
  const [hashPath = '', hashQuery = ''] = /^#!?\//.test(url.hash) ? url.hash.split('?') : [];
  const path = url.protocol.startsWith('http') ? url.pathname + hashPath : url.protocol;
  const route = path
    .replace(/;[^/]*/g, '')
    .replace(/(?<=\/)(?:\d+|[^/]*\d[^/]*\d[^/]*|[^/]*[%@][^/]*)(?=\/|$)/g, ':id');
  const query = [...url.searchParams, ...new URLSearchParams(hashQuery)]
    .filter(
      ([name, value]) =>
        /^[a-z_-]{1,24}\d?$/i.test(value) && !SEARCH_PARAMETER.test(name) && !SECRET_PARAMETER.test(name),
    )
    .map(([name, value]) => [name, (hash32(value) % 36 ** 2).toString(36)]);
  return { route, query: Object.fromEntries(query.sort()) };
}

export function sameQuery(a: Screen['query'], b: Screen['query']): boolean {
  return Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
}

const SHAPE_LENGTH = 32;

/** A MinHash of a set of features, one character a band. */
export function shapeOf(features: ReadonlySet<string>): string {
  const band = (seed: number): string => {
    let least = 2 ** 32;
    for (const feature of features) least = Math.min(least, hash32(feature, Math.imul(seed + 1, 0x9e3779b9)));
    return (least % 36).toString(36);
  };
  return Array.from({ length: SHAPE_LENGTH }, (_, seed) => band(seed)).join('');
}

/** Roughly the share of features that two shapes have in common, from 0 to 1. */
export function likeness(a: string, b: string): number {
  return [...a].filter((character, index) => character === b[index]).length / SHAPE_LENGTH;
}
