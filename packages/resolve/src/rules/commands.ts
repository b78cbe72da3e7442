// The plain English commands that need no model. `docs/instructions.md` lists them.

import { memoised, placeholder } from '@engram/base';
import { ACTION_SPECS, ACTIONS, modifiersIn } from '@engram/protocol';
import type { Instruction } from '../instruction.js';
import {
  asLabel,
  bare,
  byPurpose,
  type Command,
  either,
  listOf,
  on,
  opening,
  PARAM,
  search,
  selection,
  setting,
  sorting,
  submission,
  toggling,
} from './readings.js';

/** Unquoted, only one word is a value: "my email address" describes one. */
const VALUE = `${PARAM}|(?!(?:it|this|that|something|anything|text|nothing|today|tomorrow|yesterday|now)(?: |$))[^\\s{}'"]+`;
const NAMED_KEY =
  'enter|return|tab|esc(?:ape)?|space(?:bar)?|backspace|delete|del|insert|home|end|page ?(?:up|down)|(?:arrow ?)?(?:up|down|left|right)(?: arrow)?|f\\d\\d?';
const KEY = `(?:(?:ctrl|control|shift|alt|option|meta|cmd|command|controlormeta) ?\\+ ?)*(?:${NAMED_KEY}|\\S)`;
const VERB =
  'click|tap|press|hit|type|enter|fill|set|clear|select|choose|pick|check|uncheck|tick|untick|turn|hover|scroll|upload|attach|drag|submit|search|append|double[- ]click|right[- ]click';
const HELD = '(?:ctrl|control|shift|alt|option|meta|cmd|command)';
/** Several bare words are a search's text, unless they describe what is sought or go on to something else. */
const SOUGHT = `${VALUE}|(?!(?:the|an?|my|all|any|every|some) )(?:(?! (?:and|or|in|on|with|that|under|over) )[^{}'",])+`;
const WAY = 'up|down|left|right|top|bottom';

type Build = (...groups: string[]) => Command | Command[];

const filling: Build = (element, value, where = '') => on('fill', element + where, [value]);
const switching: Build = (element, state) => on(/on/i.test(state) ? 'check' : 'uncheck', element);

/** The first form that fits is taken. A group named `typed` holds a value that must not stay in the template. */
const FORMS: readonly (readonly [string, Build])[] = [
  [
    `click(?: on)? (.+?) (?:while holding|holding|with) (?:down )?(${HELD}(?:(?:\\+| and )${HELD})*)(?: held)?(?: down)?`,
    (element, keys) => on('click', element, modifiersIn(keys)),
  ],
  ...ACTIONS.flatMap((action) => {
    const { command } = ACTION_SPECS[action];
    return command ? [[`${command} (.+)`, (element: string) => on(action, element)] as const] : [];
  }),
  [`((?:${HELD}[-+ ] ?)+)click(?: on)? (.+)`, (keys, element) => on('click', element, modifiersIn(keys))],
  [`(?:press|hit) (?:the )?(${KEY}|${PARAM})(?: key)?`, (key) => bare('press', key)],
  [`(?:press|hit) (?:the )?(${KEY}|${PARAM})(?: key)? (?:in|on) (.+)`, (key, element) => on('press', element, [key])],
  ['(?:press|hit|push|follow) (.+ (?:button|link)(?: .+)?)', (element) => on('click', element)],
  ['(?:press|hit) (.+)', (element) => on('click', element)],
  ['submit(?: the form)?', submission],
  [`(?:type|enter|input|write|fill(?: in)?) (?<typed>${VALUE}) (?:in|into|as) (.+)`, (value, to) => filling(to, value)],
  [`append (?<typed>${VALUE}) to (.+)`, (value, to) => ({ ...on('fill', to, [value]), appends: true })],
  [`search (?:(?:in )?(?:the )?(\\w+) )?for (?<typed>${SOUGHT})`, search],
  [`fill (?:in |out )?(.+) with (?<typed>${VALUE})`, filling],
  [`fill (?:in |out )?(.+) with (?<typed>${VALUE})( in .+)`, filling],
  [`type (${PARAM})`, (value) => bare('fill', value)],
  ['(?:clear|empty) (.+)', (element) => on('fill', element, [''])],
  ['(?:turn|switch|toggle) (on|off) (.+)', (state, element) => switching(element, state)],
  ['(?:turn|switch|toggle|set) (.+?) (?:to )?(on|off)', switching],
  [
    `(?:set|change) (.+) to (?<typed>${VALUE})( (?:in|for) .+)?`,
    (element, value, where) => setting(element + where, value),
  ],
  ['(?:select|choose|pick) (.+)', selection],
  ['(?:check|tick|enable) (.+)', (element) => toggling('check', element)],
  ['(?:uncheck|untick|disable|deselect) (.+)', (element) => toggling('uncheck', element)],
  [`scroll (?:the page )?(?:to )?(?:the )?(${WAY})(?: of the page)?`, (way) => bare('scroll', way.toLowerCase())],
  [`scroll (?:to )?(?:the )?(${WAY}) (?:in|of) (.+)`, (way, element) => on('scroll', element, [way.toLowerCase()])],
  [`scroll (?!to )(.+?) (?:to )?(?:the )?(${WAY})`, (element, way) => on('scroll', element, [way.toLowerCase()])],
  ['scroll (?:(?:up |down )?to (.+)|(.+) into view)', (to, element) => on('scroll', to || element, ['into view'])],
  [
    `(?:upload|attach) (${PARAM}(?:(?:,|,? and) ${PARAM})*) (?:to|in|into|as|with|using) (.+)`,
    (files, element) => on('upload', element, listOf(files)),
  ],
  [
    `(?:upload|attach) (?<typed>[^\\s{}]+\\.\\w+) (?:to|in|into|as|with|using) (.+)`,
    (file, element) => on('upload', element, [file]),
  ],
  [`(?:upload|attach) (${PARAM})`, (file) => on('upload', 'the file field', [file])],
  [
    'drag (?:and drop )?(.+?) (?:to|onto|into|on to|over) (.+)',
    (element, to) => ({ ...on('drag', element), to: on('hover', to).options.map(({ phrase }) => phrase) }),
  ],
  [`(?:go to|open|show) page (\\d+|${PARAM})`, (number) => byPurpose('page', number)],
  [
    '(?:(?:go|go back|turn) to |open |show )?(?:the )?(next|previous) (?:page|(?:\\d+ )?results)',
    (way) => byPurpose(/next/i.test(way) ? 'next' : 'previous'),
  ],
  ['(?:sort|order)(?: the \\w+)? by (?:the )?(.+?)(?: column)?', sorting],
  ['(open|go to|switch to|navigate to|visit|show|view|expand) (.+)', opening],
  [
    '(?:close|dismiss) the (dialog|modal|popup)',
    (dialog) => either(on('click', `Close in the ${dialog}`), on('click', `Dismiss in the ${dialog}`)),
  ],
  ['(edit) (.+)', asLabel],
];

const PATTERNS = FORMS.map(([pattern, build]) => ({ pattern: new RegExp(`^(?:please )?${pattern}$`, 'di'), build }));

/** "Save and check out" is a name, so "and" joins commands only where the one before is plainly over. */
function clausesOf(template: string): string[] {
  const joiner = new RegExp(`(?:,|,? and) (?=(?:${VERB})\\b)`, 'gi');
  return template.split(/(?:[,.]? (?:and )?then,?|;) /i).flatMap((part) => {
    const clauses: string[] = [];
    let start = 0;
    for (const { index, 0: word } of part.matchAll(joiner)) {
      const before = part.slice(start, index);
      if (/^(?:click|tap|double|right|hover)/i.test(before) && !/(?:\}\}|button|link|tab|row)$/i.test(before)) continue;
      if (/^drag$/i.test(before)) continue;
      clauses.push(before);
      start = index + word.length;
    }
    return [...clauses, part.slice(start)];
  });
}

function fit(clause: string): { match: RegExpExecArray; build: Build } | undefined {
  for (const { pattern, build } of PATTERNS) {
    const match = pattern.exec(clause);
    if (match) return { match, build };
  }
  return undefined;
}

/** Where a template has values to type that are not quoted. */
const unquotedIn = memoised((template): { start: number; end: number }[] => {
  let from = 0;
  return clausesOf(template).flatMap((clause) => {
    const at = template.indexOf(clause, from);
    const [start, end = 0] = fit(clause)?.match.indices?.groups?.typed ?? [];
    from = at + clause.length;
    return start === undefined || clause.startsWith('{{', start) ? [] : { start: at + start, end: at + end };
  });
});

/** Makes a parameter of each unquoted value, as in `type alice in Username`. */
export function liftValues({ template: original, params: given }: Instruction): Instruction {
  const params = { ...given };
  let template = '';
  let copied = 0;
  for (const { start, end } of unquotedIn(original)) {
    const name = String(Object.keys(params).filter((key) => /^\d+$/.test(key)).length + 1);
    params[name] = original.slice(start, end);
    template += original.slice(copied, start) + placeholder(name);
    copied = end;
  }
  return { template: template + original.slice(copied), params };
}

/** The commands in a template, if the rules understand all of it. */
export function commandsIn(template: string): Command[] | undefined {
  const fits = clausesOf(template).map(fit);
  if (fits.includes(undefined)) return undefined;
  return fits.flatMap((each) => each?.build(...each.match.slice(1).map((group) => group ?? '')) ?? []);
}

/** Words that no form fits, taken as a button's own: "log out". They may describe a goal, for which a model is better. */
export function guessFor(template: string): Command[] | undefined {
  const [, verb, object] = /^(?:please )?(\p{L}+)(?: (.+))?$/iu.exec(template) ?? [];
  return verb && clausesOf(template).length === 1 ? [{ ...asLabel(verb, object), isGuess: true }] : undefined;
}

/** The command that only looks for an element. */
export function lookingFor(template: string, enabled?: boolean): Command {
  const command = on('hover', template);
  return {
    ...command,
    options: command.options.map((option) => ({ ...option, phrase: { ...option.phrase, enabled } })),
  };
}
