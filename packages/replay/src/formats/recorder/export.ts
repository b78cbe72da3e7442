// A task as a Chrome DevTools Recorder flow. Each element has one selector, which holds its owner: a player falls back on
// any other that it is given.
import { isLonePlaceholder, placeholder } from '@engram/base';
import type { Owner, Target } from '@engram/protocol';
import { partOf } from '@engram/protocol';
import type { StoredTask, TraceStep } from '../../trace/trace.js';
import { markupOf, twinMarkupOf } from '../markup.js';
import { bindingOwners, cannotExport, type Exported, type ExportRequest, LANDMARKS, Outgoing } from '../outgoing.js';
import { UnsupportedStep } from '../warnings.js';

type FlowStep = Record<string, unknown> & { type: string };

const HEADING = `*[${['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'legend', 'caption', 'summary'].map((tag) => `self::${tag}`).join(' or ')}]`;
const DIALOG = '*[self::dialog[@open] or @role="dialog" or @role="alertdialog" or @aria-modal="true"]';
const KEYS =
  /^(?:[ -~]|Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page(?:Up|Down)|Arrow(?:Up|Down|Left|Right)|F\d\d?|Control|Shift|Alt|Meta)$/;

/** XPath has no escapes. */
function quoted(text: string): string {
  if (!text.includes('"')) return `"${text}"`;
  return `concat("${text.split('"').join(`", '"', "`)}")`;
}

const showing = (text: string): string => `normalize-space()=${quoted(text)}`;

class Flow {
  readonly #outgoing: Outgoing;

  constructor(outgoing: Outgoing) {
    this.#outgoing = outgoing;
  }

  #text(template: string, encode?: (value: string) => string): string {
    const written = this.#outgoing.pieces(template, encode).map((piece) => {
      if (typeof piece === 'string') return piece;
      if (this.#outgoing.isSecret(piece.variable)) throw new UnsupportedStep(`needs the secret "${piece.variable}"`);
      throw cannotExport(
        `needs a value for "${piece.variable}", since a flow has no variables`,
        `Pass --var ${piece.variable}=….`,
      );
    });
    return written.join('');
  }

  navigate(template: string): FlowStep {
    const address = this.#text(template, isLonePlaceholder(template) ? String : encodeURIComponent);
    const url = address.startsWith('/') ? this.#outgoing.home + address : address;
    return { type: 'navigate', url, assertedEvents: [{ type: 'navigation', url, title: '' }] };
  }

  step(step: TraceStep): FlowStep[] {
    const { action, target, values: [value = ''] = [], tab, optional, effects } = step;
    const outgoing = this.#outgoing;
    if (optional) throw new UnsupportedStep('is needed only on some runs, and a flow has no such steps');
    if (tab) throw new UnsupportedStep('runs in another tab, whose exact address a flow needs');
    if (effects?.dialogs?.some(({ type }) => type !== 'alert'))
      throw new UnsupportedStep('answers a native dialog, which a flow cannot');
    if (action === 'goto') return [this.navigate(value)];
    if (action === 'press') return this.#keys(this.#text(value));
    if (!target || /^(?:scroll|upload|drag)$/.test(action)) throw new UnsupportedStep('has no counterpart in a flow');
    const on = { target: 'main', selectors: [this.#selector(target)] };
    const click = { type: 'click', ...on, offsetX: 4, offsetY: 4 };
    if (action === 'hover') return [{ type: 'hover', ...on }];
    if (action === 'rightClick') return [{ ...click, button: 'secondary' }];
    if (action === 'doubleClick') return [{ ...click, type: 'doubleClick' }];
    if (action === 'fill') return [{ type: 'change', ...on, value: this.#typed(step) }];
    if (action === 'select') {
      if (step.values?.length !== 1) throw new UnsupportedStep('chooses several options');
      if (target.look?.tag !== 'select')
        return [click, { ...click, selectors: [this.#selector({ role: 'option', name: value, owners: [] })] }];
      outgoing.remark('holds the option’s label. Chrome’s player needs its value, if that differs');
      return [{ type: 'change', ...on, value: this.#text(value) }];
    }
    if (action !== 'click' && target.role !== 'radio')
      outgoing.remark('becomes a click, which does the opposite if the box is already as wanted');
    return [click];
  }

  #typed({ values: [value = ''] = [], slice, adds }: TraceStep): string {
    if (slice || adds) throw new UnsupportedStep('sets only a part of a value');
    const [first, ...rest] = this.#outgoing.pieces(value);
    if (typeof first !== 'object' || rest.length > 0 || !this.#outgoing.isSecret(first.variable))
      return this.#text(value);
    this.#outgoing.remark(`types a secret. Put its value in the place of ${placeholder(first.variable)}`);
    return placeholder(first.variable);
  }

  #keys(chord: string): FlowStep[] {
    const keys = chord
      .split(/\+(?=.)/)
      .map((key) => key.replace(/^ctrl$/i, 'Control').replace(/^[a-z](?=.)/, (first) => first.toUpperCase()));
    if (!keys.every((key) => KEYS.test(key))) throw new UnsupportedStep('presses a key that a flow has no name for');
    const each = (type: string, some: string[]): FlowStep[] => some.map((key) => ({ type, target: 'main', key }));
    return [...each('keyDown', keys), ...each('keyUp', keys.toReversed())];
  }

  #selector(target: Target): string[] {
    const { role, frames, place, twin, look } = target;
    if (frames) throw new UnsupportedStep('acts in a frame, which a flow knows only by its position');
    // A flow's selector cannot ask for a name as well. Only an id is enough without one, if no variable gives that.
    const apart = twin && 'attribute' in twin && twin.attribute === 'id' ? twinMarkupOf(target) : undefined;
    if (place || (twin && (!apart || target.name.includes('{{'))))
      throw new UnsupportedStep('picks one of several like elements');
    const name = this.#text(target.name);
    const scopes = bindingOwners(target).map((owner, index) => this.#owner(owner, index === 0 ? '//' : './/'));
    if (apart) return [...scopes, (look?.tag ?? '') + apart];
    const aria = `aria/${name}${role === 'file' || look?.tag === 'summary' ? '' : `[role="${role}"]`}`;
    if (role === 'text' && !look?.picture)
      return [...scopes, `xpath/${scopes.length > 0 ? '.' : ''}//*[${showing(name)} and not(*[${showing(name)}])]`];
    // A name may itself look like a selector's syntax.
    if (role !== 'text' && !look?.informal && partOf(aria).body === name) return [...scopes, aria];
    const markup = markupOf(target);
    if (markup && !target.name.includes('{{')) return [...scopes, markup];
    throw new UnsupportedStep('has an element with no accessible name, and no lasting id');
  }

  #owner({ kind, keys }: Owner, from: string): string {
    const holding = ({ text, column }: Owner['keys'][number]): string => {
      const shown = `descendant-or-self::*[${showing(this.#text(text))}]`;
      if (kind !== 'row' || !column) return `[${shown}]`;
      const header = `ancestor::*[self::table or @role="table" or @role="grid"][1]//*[self::th or @role="columnheader" or ancestor::thead and self::td][starts-with(normalize-space(), ${quoted(column)})]`;
      return `[*[count(preceding-sibling::*)=count(${header}/preceding-sibling::*)][${shown}]]`;
    };
    const [first, ...rest] = keys;
    const all = keys.map(holding).join('');
    if (kind === 'dialog' || !first) {
      const title = first && quoted(this.#text(first.text));
      return `xpath/${from}${DIALOG}${title ? `[contains(normalize-space(), ${title}) or @aria-label=${title}]` : ''}`;
    }
    if (kind === 'row') return `xpath/${from}*[self::tr or @role="row"]${all}`;
    if (kind === 'item') return `xpath/${from}*[self::li or @role="listitem"][not(.//li${all})]${all}`;
    if (kind === 'landmark')
      return LANDMARKS.test(first.text) ? `aria/[role="${first.text}"]` : `aria/${this.#text(first.text)}`;
    const [tag, ...classes] = first.mark?.split('.') ?? [];
    const marked =
      tag && /^[a-z][\w-]*$/.test(tag)
        ? tag + classes.map((each) => `[contains(@class, ${quoted(each)})]`).join('')
        : undefined;
    const title = kind === 'section' ? HEADING : marked;
    if (!title) throw new UnsupportedStep('belongs to a box that no selector names');
    // The widest box that has no other such title.
    return `xpath/${from}${title}[${showing(this.#text(first.text))}]/ancestor::*[count(.//${title})=1][last()]${rest.map(holding).join('')}`;
  }
}

export function taskToRecorder(task: StoredTask, request: ExportRequest = {}): Exported {
  const outgoing = new Outgoing(task, request);
  const flow = new Flow(outgoing);
  const { start } = outgoing;
  const steps = [
    ...(start === undefined ? [] : [flow.navigate(start)]),
    ...outgoing.write(
      (step) => flow.step(step),
      ({ what, says }, stops): FlowStep[] => [
        { type: 'customStep', name: 'not exported', parameters: { step: what, why: `It ${says}.` } },
        // A player passes over a custom step, and must not go on without it.
        ...(stops ? [{ type: 'waitForExpression', expression: 'false', timeout: 1 }] : []),
      ],
    ),
  ];
  return {
    text: `${JSON.stringify({ title: task.task, steps }, null, 2)}\n`,
    remarks: outgoing.remarks,
    complete: outgoing.complete,
  };
}
