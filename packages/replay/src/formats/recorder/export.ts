// A task as a Chrome DevTools Recorder flow.
import { isLonePlaceholder, placeholder } from '@engram/base';
import type { Target } from '@engram/protocol';
import type { StoredTask, TraceStep } from '../../trace/trace.js';
import { cannotExport, ExportContext, type ExportResult, type ScriptExportOptions } from '../export-context.js';
import { keyNamesOf } from '../keys.js';
import { exportableLocator } from '../locators.js';
import { UnsupportedStep } from '../warnings.js';
import { printRecorderSelector } from './print-selector.js';

type FlowStep = Record<string, unknown> & { type: string };

const KEY_NAME =
  /^(?:[ -~]|Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page(?:Up|Down)|Arrow(?:Up|Down|Left|Right)|F\d\d?|Control|Shift|Alt|Meta)$/;

class Flow {
  readonly #context: ExportContext;

  constructor(context: ExportContext) {
    this.#context = context;
  }

  #text(template: string, encode?: (value: string) => string): string {
    const written = this.#context.pieces(template, encode).map((piece) => {
      if (typeof piece === 'string') return piece;
      if (this.#context.isSecret(piece.variable)) throw new UnsupportedStep(`needs the secret "${piece.variable}"`);
      throw cannotExport(
        `needs a value for "${piece.variable}", since a flow has no variables`,
        `Pass --var ${piece.variable}=….`,
      );
    });
    return written.join('');
  }

  navigate(template: string): FlowStep {
    const filled = this.#text(template, isLonePlaceholder(template) ? String : encodeURIComponent);
    const url = filled.startsWith('/') ? this.#context.origin + filled : filled;
    return { type: 'navigate', url, assertedEvents: [{ type: 'navigation', url, title: '' }] };
  }

  step(step: TraceStep): FlowStep[] {
    const { action, target, values: [value = ''] = [], tab, optional, effects } = step;
    if (optional) throw new UnsupportedStep('is needed only on some runs, and a flow has no such steps');
    if (tab) throw new UnsupportedStep('runs in another tab, whose exact address a flow needs');
    if (effects?.dialogs?.some(({ type }) => type !== 'alert'))
      throw new UnsupportedStep('answers a native dialog, which a flow cannot');
    if (action === 'goto') return [this.navigate(value)];
    if (action === 'press') return this.#keys(this.#text(value));
    if (!target || /^(?:scroll|upload|drag)$/.test(action)) throw new UnsupportedStep('has no counterpart in a flow');
    // A player falls back on any further selector, which would not hold the owner. So there is only one.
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
      this.#context.warn('holds the option’s label. Chrome’s player needs its value, if that differs');
      return [{ type: 'change', ...on, value: this.#text(value) }];
    }
    if (action !== 'click' && target.role !== 'radio')
      this.#context.warn('becomes a click, which does the opposite if the box is already as wanted');
    return [click];
  }

  #typed({ values: [value = ''] = [], slice, adds }: TraceStep): string {
    if (slice || adds) throw new UnsupportedStep('sets only a part of a value');
    const [first, ...rest] = this.#context.pieces(value);
    if (typeof first !== 'object' || rest.length > 0 || !this.#context.isSecret(first.variable))
      return this.#text(value);
    this.#context.warn(`types a secret. Put its value in the place of ${placeholder(first.variable)}`);
    return placeholder(first.variable);
  }

  #keys(chord: string): FlowStep[] {
    const keys = keyNamesOf(chord);
    if (!keys.every((key) => KEY_NAME.test(key)))
      throw new UnsupportedStep('presses a key that a flow has no name for');
    const each = (type: string, some: string[]): FlowStep[] => some.map((key) => ({ type, target: 'main', key }));
    return [...each('keyDown', keys), ...each('keyUp', keys.toReversed())];
  }

  #selector(target: Target): string[] {
    return printRecorderSelector(exportableLocator(target, (template) => this.#text(template)));
  }
}

export function taskToRecorder(task: StoredTask, options: ScriptExportOptions = {}): ExportResult {
  const context = new ExportContext(task, options);
  const flow = new Flow(context);
  const { start } = context;
  const steps = [
    ...(start === undefined ? [] : [flow.navigate(start)]),
    ...context.writeSteps(
      (step) => flow.step(step),
      ({ what, says }, stops): FlowStep[] => [
        { type: 'customStep', name: 'not exported', parameters: { step: what, why: `It ${says}.` } },
        // A player skips a custom step, so a wait that fails keeps it from going on.
        ...(stops ? [{ type: 'waitForExpression', expression: 'false', timeout: 1 }] : []),
      ],
    ),
  ];
  return {
    text: `${JSON.stringify({ title: task.task, steps }, null, 2)}\n`,
    remarks: context.warnings,
    complete: context.complete,
  };
}
