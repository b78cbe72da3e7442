// Pages as plain facts, for testing the match rules with no browser.
import { isVetoed, judge } from '../src/match/index.js';

const STYLE = { top: 0, bottom: 20, weight: 400, size: 16, color: 'black' };

/** The first field is the title, unless it says otherwise. A field may be a text, or `[column, text]`. */
export function container(kind, fields, facts = {}) {
  const all = fields.map((field, at) => ({
    column: undefined,
    title: at === 0,
    joined: false,
    ...(typeof field === 'string'
      ? { text: field }
      : Array.isArray(field)
        ? { column: field[0], text: field[1] }
        : field),
  }));
  const self = {
    element: {},
    kind,
    certainty: 'firm',
    level: 1,
    fields: all,
    title: all.find(({ title }) => title)?.text,
    isDirect: true,
    siblings: [],
    peers: [],
    holds: (other) => other === self || (other.containers ?? other.outer ?? []).includes(self),
    isSameSection: (other) => other === self,
    isSameSort: (other) => other.kind === kind,
    isOwnText: () => false,
    markOf: (field) => field.mark ?? 'span',
    styleOf: (field) => ({ ...STYLE, ...field.style, wraps: (other) => field.wraps === other.text }),
    ...facts,
  };
  return self;
}

/** Records of one list, each with the others as its peers. */
export function list(kind, ...records) {
  const all = records.map((fields) => container(kind, fields));
  return all.map((each) => Object.assign(each, { siblings: all, peers: all }));
}

export function candidate(name, containers = [], facts = {}) {
  return {
    element: {},
    role: 'button',
    name,
    mayBeNamed: () => true,
    stem: name,
    aliases: [],
    excerpts: [],
    wordsBeside: [],
    iconName: '',
    id: '',
    tag: 'button',
    isVisible: true,
    isBoilerplate: false,
    isDisabled: false,
    hasAccessibleName: true,
    containers,
    row: containers[0]?.kind === 'row' ? containers[0] : undefined,
    record: containers.find(({ kind, certainty }) => certainty === 'firm' && ['row', 'item', 'card'].includes(kind)),
    findContainer: (test) => containers.find(test),
    ...facts,
  };
}

export function page(...candidates) {
  return {
    byRole: (family) => candidates.filter(({ role }) => role === family),
    byText: (text) =>
      candidates.filter(({ containers }) => containers[0]?.fields.some((each) => each.text.includes(text))),
    unlabelled: () => candidates.filter(({ isUnlabelled }) => isUnlabelled),
    headers: () => [],
  };
}

export function target(name, owners = [], more = {}) {
  return { role: 'button', name, owners, ...more };
}

export function owner(kind, key, more = {}) {
  return { kind, keys: [typeof key === 'string' ? { text: key, title: true } : key], binds: 'named', ...more };
}

/** The rule that vetoed, or else each rule that spoke with its verdict. */
export function rulings(query, element, rivals?) {
  const evidence = judge(query, element, rivals);
  return isVetoed(evidence)
    ? `veto by ${evidence.find(({ verdict }) => verdict === 'veto').rule}`
    : evidence.map(({ rule, verdict }) => `${rule} ${verdict}`);
}
