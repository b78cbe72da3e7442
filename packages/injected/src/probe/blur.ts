// Notes the callbacks that a page schedules as an edited field loses the focus. One of them may hand its value over.
import { THRESHOLDS } from '@engram/protocol';

export class BlurTimers {
  readonly #now = performance.now.bind(performance);
  /** When each is due. A timeout is known by its id, and an animation frame by its id negated. */
  readonly #dueAt = new Map<number, number>();
  #edited: EventTarget | undefined;
  #leftAt = -Infinity;

  readonly #onLeaving = (event: Event): void => {
    if (event.composedPath()[0] !== this.#edited || !event.isTrusted) return;
    this.#leftAt = this.#now();
    if (event.type === 'blur') this.#edited = undefined;
  };

  /** What is scheduled from here on belongs to the next element. */
  readonly #onLeft = (): void => {
    this.#leftAt = -Infinity;
  };

  /** For the window, where they come before the page's own. */
  readonly listeners: Record<string, (event: Event) => void> = {
    change: this.#onLeaving,
    blur: this.#onLeaving,
    focus: this.#onLeft,
    pointerup: this.#onLeft,
  };

  get isPending(): boolean {
    for (const [id, dueAt] of this.#dueAt) if (this.#now() > dueAt + THRESHOLDS.lateTimer) this.#dueAt.delete(id);
    return this.#dueAt.size > 0;
  }

  noteEdit(event: Event): void {
    const [field] = event.composedPath();
    // These have nothing left to hand over once they have changed.
    if (field instanceof Element && field.matches('select,[type=checkbox],[type=radio],[type=file]')) return;
    this.#edited = field;
    // The window does not hear the focus move within a shadow root.
    if (this.#edited !== event.target) this.#edited?.addEventListener('blur', this.#onLeaving, true);
  }

  /** `follow` schedules a callback just behind the page's, since callbacks of one delay run in order. */
  add(id: number, delay: number, follow: (callback: () => void) => void): void {
    if (delay > THRESHOLDS.blurTimer || this.#now() - this.#leftAt > THRESHOLDS.debounceSetWithin) return;
    this.#dueAt.set(id, this.#now() + delay);
    follow(() => this.delete(id));
  }

  delete(id: number): void {
    this.#dueAt.delete(id);
  }
}
