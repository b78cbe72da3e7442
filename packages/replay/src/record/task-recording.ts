// What the program around an agent may tell a recording, and ask of it.
import type { Variables } from '@engram/base';
import type { Driver, StepObserver } from '@engram/dom';
import type { ExtractStep } from '../trace/trace.js';

/** An extraction that an agent has made. */
export interface RecordedExtract extends Omit<ExtractStep, 'after' | 'tab' | 'as'> {
  as?: string;
  data: unknown;
}

/** Gestures, navigations and popups are recorded by themselves. These methods are for what the page cannot report. */
export interface TaskRecording {
  /** The task's open tabs, the first one first. */
  readonly pages: Driver[];
  /** Nothing has been done or extracted yet. */
  readonly isEmpty: boolean;
  /** Why the run will not be saved, from the moment of the step that no replay could repeat. */
  readonly unsaved: string | undefined;
  covers(page: Driver): boolean;
  /** Includes a tab that the agent has opened. Resolves once nothing in it can be missed. */
  addTab(page: Driver): Promise<void>;
  /** For steps that Engram's executor runs in the tab, which knows more about a step than its events show. */
  observerFor(page: Driver): StepObserver;
  /** An extraction's intent, with the task's variables as placeholders and the call's `own` filled in. */
  intentTemplate(intent: string, own: Variables): string;
  noteExtract(page: Driver, extract: RecordedExtract): void;
  /** Notes a CDP command of the agent's. If it returns a promise, the command must wait for that. */
  noteCommand(method: string, params: Record<string, unknown>): Promise<void> | undefined;
  /** An outside agent is disconnecting, which closes the tabs that it opened and cancels a download that is about to begin. */
  beforeAgentLeaves(): Promise<void>;
  /** The agent has done something that no replay could, so the run will not be saved. `why` is a clause about the agent. */
  markUnrepeatable(why: string): void;
  /** Dialogs are left open for the agent to answer. This closes those that it has not. */
  releaseDialogs(): void;
}
