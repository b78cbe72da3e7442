// What one instruction is resolved with, and what its tiers give back.

import type { Call, Redactor, StepReport } from '@engram/base';
import type { SingleFlight } from '@engram/cache';
import type { Driver, ElementRef, Located, Missed, Outliner, StepObserver } from '@engram/dom';
import { DEFAULT_MAX_RETRIES, type Model, type Usage } from '@engram/llm';
import type { Action, DescribeHints, Heal, Step, Target } from '@engram/protocol';
import type { Instruction } from './instruction.js';
import type { FormatKey, Journal, Memory, MemoryKey, Recalled } from './memory/memory.js';

export type Mode = 'auto' | 'frozen' | 'refresh' | 'off';
export type Source = 'memory' | 'healed' | 'rules' | 'model';

/** Shared by all the pages of one instance. */
export interface Settings {
  mode: Mode;
  memory?: Memory;
  model?: Model;
  /** How often the model is asked again about a page that changed while it answered. */
  maxRetries?: number;
  rules: boolean;
  heal: boolean;
  minConfidence: number;
  maxOutlineChars: number;
  redactor: Redactor;
  /** The site that a URL belongs to. */
  siteOf(url: string): string;
  /** Called for each heal, stored or not. `instruction` holds no value that was typed. */
  onHeal?(instruction: string, heal: Heal): void;
}

/** How a task that is being recorded follows the calls inside it. */
export interface RecordingHooks {
  observer?: StepObserver;
  journal?: Journal;
}

export interface InstructionContext extends RecordingHooks {
  call: Call;
  settings: Settings;
  driver: Driver;
  outliner: Outliner;
  instruction: Instruction;
  /** The instance's redactor, less any plain word that the instruction itself spells out. */
  redactor: Redactor;
  usage: Usage;
  /** Whether some page text repeats what was typed into this page. Such text is not stored. */
  wasTyped(text: string): boolean;
  /** How many of the model's answers were about elements that had gone by then. */
  staleAnswers: number;
  /** Lets one worker at a time ask the model the same question. Absent where no memory is read. */
  turn?: SingleFlight;
  /** The steps that this call has done, and the templates of the values that they entered. */
  done: StepReport[];
  /** Those steps as the model is told of them. */
  history: string[];
  typed: string[];
}

/** An element that a tier has settled on, and the target to find it by if it was remembered. */
export interface ResolvedElement {
  located: Located;
  target?: Target;
  /** False if that target would not find it again. */
  sound?: boolean;
  hints: Omit<DescribeHints, 'action'>;
  /** For an observed element, which is found again by more than a target. */
  relocate?: ElementRef['relocate'];
  /** Reads the instruction's words against the page once more, should the element be drawn anew before it is described. */
  reread?: () => Promise<Located | Missed>;
}

/** The next step, as some tier decided it. */
export interface ResolvedStep {
  source: Source;
  action: Action;
  values: string[];
  element?: ResolvedElement;
  to?: ResolvedElement;
  /** The remembered step that it repeats or heals. */
  from?: { recalled: Recalled; step: Step };
  healed?: string;
  /** As in `Step`. */
  accepts?: string;
  opens?: true;
  appends?: true;
  allowsText?: true;
  /** As in `Command`. */
  isGuess?: true;
  /** It may be done but not remembered. */
  unstorable?: boolean;
}

/** The model, unless the mode forbids asking it. */
export function modelOf({ model, mode }: Settings): Model | undefined {
  return mode === 'frozen' ? undefined : model;
}

/** Whether the rules may name an element that memory does not know. */
export function mayUseRules({ rules, mode }: Settings): boolean {
  return rules && mode !== 'frozen';
}

/** Whether the page has changed under the model's answers so often that it is asked no more. */
export function hasUsedUpRetries({ staleAnswers, settings }: InstructionContext): boolean {
  return staleAnswers > (settings.maxRetries ?? DEFAULT_MAX_RETRIES);
}

/** Waits while another worker asks the model the same. True means that memory must be read again first. */
export async function awaitTurn(
  { call, settings, turn }: InstructionContext,
  where: MemoryKey | FormatKey<unknown>,
): Promise<boolean> {
  return (turn && settings.memory?.awaitTurn(call, turn, where)) ?? false;
}
