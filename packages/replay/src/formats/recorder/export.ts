// A task as a Chrome DevTools Recorder flow.
import { isLonePlaceholder, placeholder } from '@engram/base';
import { ACTION_SPECS, CORNER_OFFSET, type Target } from '@engram/protocol';
import { givenName } from '../../program/lists.js';
import { isDerived, type StoredTask, type TraceStep } from '../../trace/trace.js';
import {
  cannotExport,
  ExportContext,
  type ExportResult,
  type ScriptExportOptions,
  shapingVariables,
} from '../export-context.js';
import { keyNamesOf } from '../keys.js';
import { exportableLocator } from '../locators.js';
import { dropSpot } from '../spots.js';
import { UnsupportedStep } from '../warnings.js';
import { FLOW_BUTTONS, FLOW_CLICKS } from './converter.js';
import { printRecorderSelector } from './print-selector.js';

type ExportedFlowStep = Record<string, unknown> & { type: string };

const NO_COUNTERPART = 'has no counterpart in a flow';
const READS = 'needs a value that is worked out as it runs, which a flow cannot do';
const KEY_NAME =
  /^(?:[ -~]|Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page(?:Up|Down)|Arrow(?:Up|Down|Left|Right)|F\d\d?|Control|Shift|Alt|Meta)$/;

function needsValue(name: string): Error {
  return cannotExport(`needs a value for "${name}", since a flow has no variables`, `Pass --var ${name}=….`);
}

function textOf(context: ExportContext, template: string, encode?: (value: string) => string): string {
  const written = context.pieces(template, encode).map((piece) => {
    if (typeof piece === 'string') return piece;
    const { variable } = piece;
    if (isDerived(variable)) throw new UnsupportedStep(READS);
    if (context.isSecret(variable)) throw new UnsupportedStep(`needs the secret "${variable}"`);
    throw needsValue(givenName(variable));
  });
  return written.join('');
}

function typedBy(context: ExportContext, { values: [value = ''] = [], slice, adds }: TraceStep): string {
  if (slice || adds) throw new UnsupportedStep('sets only a part of a value');
  const [first, ...rest] = context.pieces(value);
  if (typeof first !== 'object' || rest.length > 0 || !context.isSecret(first.variable)) return textOf(context, value);
  context.warn(`types a secret. Put its value in the place of ${placeholder(first.variable)}`);
  return placeholder(first.variable);
}

function navigation(context: ExportContext, template: string): ExportedFlowStep {
  const filled = textOf(context, template, isLonePlaceholder(template) ? String : encodeURIComponent);
  const url = filled.startsWith('/') ? context.origin + filled : filled;
  return { type: 'navigate', url, assertedEvents: [{ type: 'navigation', url, title: '' }] };
}

function keySteps(chord: string): ExportedFlowStep[] {
  const keys = keyNamesOf(chord);
  if (!keys.every((key) => KEY_NAME.test(key))) throw new UnsupportedStep('presses a key that a flow has no name for');
  const each = (type: string, some: string[]): ExportedFlowStep[] => some.map((key) => ({ type, target: 'main', key }));
  return [...each('keyDown', keys), ...each('keyUp', keys.toReversed())];
}

function flowSteps(context: ExportContext, step: TraceStep): ExportedFlowStep[] {
  const { action, target, values: [value = ''] = [], tab, optional, effects } = step;
  if (optional || step.ifAsked) throw new UnsupportedStep('is needed only on some runs, and a flow has no such steps');
  if (step.until) throw new UnsupportedStep('is repeated until something shows, which a flow cannot do');
  if (step.derives?.some(({ source }) => source.from !== 'variable')) throw new UnsupportedStep(READS);
  dropSpot(context, step.spot);
  if (tab) throw new UnsupportedStep('runs in another tab, whose exact address a flow needs');
  if (effects?.dialogs?.some(({ type }) => type !== 'alert'))
    throw new UnsupportedStep('answers a native dialog, which a flow cannot');
  if (action === 'goto') return [navigation(context, value)];
  if (action === 'press') return keySteps(textOf(context, value));
  if (action === 'reload' || !target) throw new UnsupportedStep(NO_COUNTERPART);

  const on = (type: string, element: Target = target): ExportedFlowStep => {
    const locator = exportableLocator(element, (template) => textOf(context, template));
    // A player falls back on any further selector, which would not hold the owner. So there is only one.
    return { type, target: 'main', selectors: [printRecorderSelector(locator)] };
  };
  const clickOn = (element: Target, type = 'click'): ExportedFlowStep => {
    const { x, y } = (element === target && step.offset) || CORNER_OFFSET;
    return { ...on(type, element), offsetX: x, offsetY: y };
  };
  const { click } = ACTION_SPECS[action];
  if (click) {
    const [type, button] = [FLOW_CLICKS[click.count - 1], FLOW_BUTTONS[click.button]];
    if (!type || !button || step.values) throw new UnsupportedStep(NO_COUNTERPART);
    return [{ ...clickOn(target, type), ...(button !== 'primary' && { button }) }];
  }
  if (action === 'hover') return [on('hover')];
  if (action === 'fill') return [{ ...on('change'), value: typedBy(context, step) }];
  if (action === 'select') {
    if (step.values?.length !== 1) throw new UnsupportedStep('chooses several options');
    if (target.look?.tag !== 'select') return [clickOn(target), clickOn({ role: 'option', name: value, owners: [] })];
    const change = on('change');
    context.warn('holds the option’s label. Chrome’s player needs its value, if that differs');
    return [{ ...change, value: textOf(context, value) }];
  }
  if (action !== 'check' && action !== 'uncheck') throw new UnsupportedStep(NO_COUNTERPART);
  const toggle = clickOn(target);
  if (target.role !== 'radio') context.warn('becomes a click, which does the opposite if the box is already as wanted');
  return [toggle];
}

export function taskToRecorder(task: StoredTask, options: ScriptExportOptions = {}): ExportResult {
  const context = new ExportContext(task, options);
  const { start, trace, forks } = context;
  const lacking = shapingVariables(trace).find((name) => !Object.hasOwn(options.variables ?? {}, name));
  if (lacking !== undefined) throw needsValue(lacking);
  const steps = [
    ...(start === undefined ? [] : [navigation(context, start)]),
    ...context.writeSteps(
      (step, _, later) => {
        if (forks.some(({ at }) => at === trace.steps.length - later.length - 1))
          throw new UnsupportedStep('is in one of several branches, and a flow has none');
        return flowSteps(context, step);
      },
      ({ what, says }, stops): ExportedFlowStep[] => [
        { type: 'customStep', name: 'not exported', parameters: { step: what, why: `It ${says}.` } },
        // A player skips a custom step, so a wait that fails keeps it from going on.
        ...(stops ? [{ type: 'waitForExpression', expression: 'false', timeout: 1 }] : []),
      ],
    ),
  ];
  return context.result(JSON.stringify({ title: task.task, steps }, null, 2));
}
