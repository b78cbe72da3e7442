// YAML treats some characters in ordinary sentences as syntax. Before parsing, each is replaced by one Unicode
// noncharacter, which keeps every position, and afterwards it is restored in each value.
import { parseJson } from '@engram/base';

const SYNTAX = '{}[],:#';
const FIRST_NONCHARACTER = 0xfdd0;

const PLACEHOLDER = /\{\{\{\{|\{\{ *[\p{L}\p{N}_$][\p{L}\p{N}_$.:-]* *\}\}/gu;
const CURLY_QUOTED = /[“„][^“”\n]*[”“]|(?<![\p{L}\p{N}])‘(?:[^‘’\n]|’(?=[\p{L}\p{N}]))*’/gu;
const STRAIGHT_QUOTED = /(?<![\p{L}\p{N}])(['"])(?:(?!\1).|\1(?=[\p{L}\p{N}]))*\1/gu;
/** A key, and a value on its line that starts with no YAML indicator. */
const PLAIN_VALUE = /^( *(?:- +)?[\p{L}\p{N}_$-]+: +)([^\s"'{[|>&*!#].*)$/gmu;
const ENCLOSED = /^(?:[“„](?:[^“”]|“[^“”]*”)*[”“]|‘(?:[^‘’]|’(?=[\p{L}\p{N}])|‘[^‘’]*’)*’)$/u;

function hide(text: string): string {
  return text.replace(/[{}[\],:#]/g, (mark) => String.fromCharCode(FIRST_NONCHARACTER + SYNTAX.indexOf(mark)));
}

export function escapeProse(text: string): string {
  if (parseJson(text) !== undefined) return text;
  return text
    .replace(/^```\w* *$/gm, '')
    .replace(/^[ \u00a0]+(?:-\u00a0)?/gm, (indent) => indent.replaceAll('\u00a0', ' '))
    .replace(/^( *(?:- +)?[\w$]+:)\u00a0/gm, '$1 ')
    .replace(PLACEHOLDER, hide)
    .replace(CURLY_QUOTED, hide)
    .replace(
      PLAIN_VALUE,
      (_, key: string, value: string) => key + value.replace(STRAIGHT_QUOTED, hide).replace(/:/g, hide),
    );
}

/** Curly quotes around a whole unquoted value come from an editor's autocorrect, and count as straight ones. */
export function unescapeProse(value: string, isPlain: boolean): string {
  const text = value.replace(/[\ufdd0-\ufdd6]/g, (substitute) =>
    SYNTAX.charAt(substitute.charCodeAt(0) - FIRST_NONCHARACTER),
  );
  return isPlain && ENCLOSED.test(text) ? text.slice(1, -1) : text;
}
