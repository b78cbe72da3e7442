// Real mouse and keyboard events. Those of one gesture are sent together, without awaiting each.
import type { Call } from '@engram/base';
import type { Input } from '@engram/dom';
import { dragPointer, type NetworkTracker } from '@engram/dom/driver';
import type { Point } from '@engram/protocol';
import type { Protocol } from 'devtools-protocol';
import type { Session } from '../protocol/session.js';
import { characterEvents, chordEvents, holdingEvents } from './keys/events.js';

type MouseEvent = Protocol.Input.DispatchMouseEventRequest;

const BUTTON_MASKS = { left: 1, right: 2 } as const;
const LEFT_HELD = { button: 'left', buttons: 1, force: 0.5 } as const;

export function cdpInput(session: Session, network: NetworkTracker, platform: { mac: boolean }): Input {
  async function dispatch<Event>(call: Call, events: Event[], send: (event: Event) => Promise<void>): Promise<void> {
    call.check();
    network.noteInput();
    await call.race(Promise.all(events.map(send)));
  }
  const mouse = (call: Call, ...events: MouseEvent[]): Promise<void> =>
    dispatch(call, events, (event) => session.send('Input.dispatchMouseEvent', event));
  const keys = (call: Call, events: Protocol.Input.DispatchKeyEventRequest[]): Promise<void> =>
    dispatch(call, events, (event) => session.send('Input.dispatchKeyEvent', event));

  return {
    move: (call, point) => mouse(call, { type: 'mouseMoved', ...point }),

    async click(call, point, { button = 'left', count = 1, modifiers = [] } = {}) {
      const events: MouseEvent[] = [{ type: 'mouseMoved', ...point }];
      for (let clickCount = 1; clickCount <= count; clickCount++) {
        events.push(
          { type: 'mousePressed', ...point, button, buttons: BUTTON_MASKS[button], clickCount, force: 0.5 },
          { type: 'mouseReleased', ...point, button, buttons: 0, clickCount },
        );
      }
      if (modifiers.length === 0) return mouse(call, ...events);
      const { pressed, released, bits } = holdingEvents(modifiers, platform);
      await keys(call, pressed);
      await mouse(call, ...events.map((event) => ({ ...event, modifiers: bits }))).finally(() =>
        Promise.all(released.map((event) => session.sendMayFail('Input.dispatchKeyEvent', event))),
      );
    },

    async drag(call, from, destination) {
      // Once the browser has begun a native drag, it takes drag events and not mouse moves.
      let data: Protocol.Input.DragData | undefined;
      let hasEntered = false;
      let at = from;
      const stopListening = session.on('Input.dragIntercepted', (event) => {
        data = event.data;
      });
      const dragEvent = async (type: Protocol.Input.DispatchDragEventRequest['type']): Promise<void> =>
        data && session.send('Input.dispatchDragEvent', { type, ...at, data });
      const move = async (to: Point, steps: number): Promise<void> => {
        for (let left = steps; left > 0; left--) {
          at = { x: at.x + (to.x - at.x) / left, y: at.y + (to.y - at.y) / left };
          const isNative = data !== undefined;
          if (isNative) await call.race(dragEvent(hasEntered ? 'dragOver' : 'dragEnter'));
          else await mouse(call, { type: 'mouseMoved', ...at, ...LEFT_HELD });
          hasEntered = isNative;
        }
      };
      try {
        await call.race(session.send('Input.setInterceptDrags', { enabled: true }));
        await mouse(
          call,
          { type: 'mouseMoved', ...from },
          { type: 'mousePressed', ...from, ...LEFT_HELD, clickCount: 1 },
        );
        if (!(await dragPointer(from, destination, move))) return;
        await call.race(dragEvent('drop'));
        data = undefined;
      } finally {
        stopListening();
        const released = Promise.allSettled([
          dragEvent('dragCancel'),
          session.send('Input.dispatchMouseEvent', {
            type: 'mouseReleased',
            ...at,
            button: 'left',
            buttons: 0,
            clickCount: 1,
          }),
          session.send('Input.setInterceptDrags', { enabled: false }),
        ]);
        await call.race(released);
      }
    },

    async type(call, pasted, keyed) {
      call.check();
      network.noteInput(pasted + keyed);
      const inserted = pasted === '' ? undefined : call.race(session.send('Input.insertText', { text: pasted }));
      await Promise.all([inserted, keys(call, [...keyed].flatMap(characterEvents))]);
    },

    press: async (call, chord) => keys(call, chordEvents(chord, platform)),
  };
}
