// Real mouse and keyboard events. Those of one gesture are sent together, without awaiting each.
import type { Call } from '@engram/base';
import type { Input } from '@engram/dom';
import type { Point } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { characterEvents, chordEvents } from './keys/events.js';

const BUTTON_MASKS = { left: 1, right: 2 } as const;
const DRAG_STEPS = 6;
/** Libraries start a drag only once the pointer has moved a little. */
const DRAG_THRESHOLD = 12;

export class CdpInput implements Input {
  readonly #session: Session;
  readonly #platform: { mac: boolean };
  readonly #onInput: () => void;

  /** `onInput` is called just before each gesture. */
  constructor(session: Session, platform: { mac: boolean }, onInput: () => void) {
    this.#onInput = onInput;
    this.#session = session;
    this.#platform = platform;
  }

  async move(call: Call, point: Point): Promise<void> {
    await this.#mouse(call, [{ type: 'mouseMoved', ...point }]);
  }

  async click(
    call: Call,
    point: Point,
    { button = 'left', count = 1 }: Parameters<Input['click']>[2] = {},
  ): Promise<void> {
    const events: Protocol.Input.DispatchMouseEventRequest[] = [{ type: 'mouseMoved', ...point }];
    for (let clickCount = 1; clickCount <= count; clickCount++) {
      events.push(
        { type: 'mousePressed', ...point, button, buttons: BUTTON_MASKS[button], clickCount, force: 0.5 },
        { type: 'mouseReleased', ...point, button, buttons: 0, clickCount },
      );
    }
    await this.#mouse(call, events);
  }

  async drag(call: Call, from: Point, destination: () => Promise<Point | undefined>): Promise<void> {
    const session = this.#session;
    const held = { button: 'left', buttons: 1, force: 0.5 } as const;
    let native: Protocol.Input.DragData | undefined;
    let entered = false;
    let at = from;
    const stopListening = session.on('Input.dragIntercepted', ({ data }) => {
      native = data;
    });
    const moveTo = async (point: Point): Promise<void> => {
      at = point;
      const wasNative = native !== undefined;
      if (native)
        await call.race(
          session.send('Input.dispatchDragEvent', { type: entered ? 'dragOver' : 'dragEnter', ...point, data: native }),
        );
      else await this.#mouse(call, [{ type: 'mouseMoved', ...point, ...held }]);
      entered = wasNative;
    };
    try {
      await call.race(session.send('Input.setInterceptDrags', { enabled: true }));
      await this.#mouse(call, [
        { type: 'mouseMoved', ...from },
        { type: 'mousePressed', ...from, ...held, clickCount: 1 },
      ]);
      for (const share of [0.5, 1]) await moveTo({ x: from.x + DRAG_THRESHOLD * share, y: from.y });
      const to = await destination();
      if (!to) return;
      const start = at;
      for (let step = 1; step <= DRAG_STEPS; step++) {
        await moveTo({
          x: start.x + ((to.x - start.x) * step) / DRAG_STEPS,
          y: start.y + ((to.y - start.y) * step) / DRAG_STEPS,
        });
      }
      await moveTo(to);
      if (native) await call.race(session.send('Input.dispatchDragEvent', { type: 'drop', ...to, data: native }));
      native = undefined;
    } finally {
      stopListening();
      const cancel = native && session.send('Input.dispatchDragEvent', { type: 'dragCancel', ...at, data: native });
      const release = session.send('Input.dispatchMouseEvent', {
        type: 'mouseReleased',
        ...at,
        button: 'left',
        buttons: 0,
        clickCount: 1,
      });
      await call.race(
        Promise.allSettled([cancel, release, session.send('Input.setInterceptDrags', { enabled: false })]),
      );
    }
  }

  async type(call: Call, pasted: string, keyed: string): Promise<void> {
    call.check();
    const inserted = pasted === '' ? undefined : call.race(this.#session.send('Input.insertText', { text: pasted }));
    await Promise.all([inserted, this.#keys(call, [...keyed].flatMap(characterEvents))]);
  }

  async press(call: Call, chord: string): Promise<void> {
    await this.#keys(call, chordEvents(chord, this.#platform));
  }

  #mouse(call: Call, events: Protocol.Input.DispatchMouseEventRequest[]): Promise<unknown> {
    call.check();
    this.#onInput();
    return call.race(Promise.all(events.map((event) => this.#session.send('Input.dispatchMouseEvent', event))));
  }

  #keys(call: Call, events: Protocol.Input.DispatchKeyEventRequest[]): Promise<unknown> {
    call.check();
    this.#onInput();
    return call.race(Promise.all(events.map((event) => this.#session.send('Input.dispatchKeyEvent', event))));
  }
}
