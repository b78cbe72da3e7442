// What every driver's recording has in common: it emits the agent's actions, and drops the page's own.
import { Call } from '@engram/base';
import { type RecorderEvent, type RecorderMessage, setsField } from '@engram/protocol';
import type { BaseDriver } from './base-driver.js';
import type { Frame, ScriptAuthor } from './port.js';

export abstract class BaseRecording<Page extends BaseDriver = BaseDriver> {
  protected readonly driver: Page;
  protected knownValues: readonly string[];
  /** The page's URL before the event that is being handled. A subclass keeps it up to date. */
  protected url: string;

  constructor(driver: Page, knownValues: readonly string[]) {
    this.driver = driver;
    this.knownValues = knownValues;
    this.url = driver.main.url;
  }

  protected emit(event: Exclude<RecorderEvent, { kind: 'traversal' }>, frame: Frame = this.driver.main): void {
    this.driver.emit({ ...event, frame, address: this.url });
  }

  protected unsupported(why: string, frame?: Frame): void {
    this.emit({ kind: 'unsupported', why }, frame);
  }

  /** Passes on a message from the runtime's recorder, if it is the agent's doing. Returns whether it did. */
  protected forward({ top: _, ...event }: RecorderMessage, author: ScriptAuthor, frame: Frame | undefined): boolean {
    if (event.kind === 'traversal' || (event.scripted && !author)) return false;
    if (!frame) {
      if (event.kind === 'gesture') this.unsupported('it acted in a frame that had already gone');
      return false;
    }
    // Setting a field or a URL twice does no harm, so these count even when done through the page's functions.
    const isRepeatable = event.kind === 'gesture' ? setsField(event.gesture.action) : event.kind === 'goto';
    if (event.scripted && author === 'through' && !isRepeatable) {
      this.unsupported('its script called one of the page’s own functions', frame);
      return false;
    }
    // Closed roots that were there before the hooks, or that the parser made, are found by a search.
    if (event.kind === 'parsed') Call.run('record', {}, (call) => frame.pierceClosedRoots(call)).catch(() => {});
    this.emit(event, frame);
    return true;
  }
}
