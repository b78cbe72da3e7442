// One random gesture, as the raw input that any agent or person causes.
import type { Session } from '@engram/cdp';
import type { Point } from '@engram/protocol';
import type { Random } from '../mutations/random.mjs';

type Gesture = (session: Session, at: Point, to: Point, random: Random) => Promise<unknown>;

const MASKS = { left: 1, right: 2 } as const;
const KEYS = { x: 88, q: 81, ArrowDown: 40, Delete: 46, Escape: 27 } as const;

export async function click(
  session: Session,
  at: Point,
  { button = 'left' as keyof typeof MASKS, count = 1, pointerType = 'mouse' as 'mouse' | 'pen' } = {},
): Promise<void> {
  const events = [session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...at, pointerType })];
  for (let clickCount = 1; clickCount <= count; clickCount++) {
    const common = { ...at, button, clickCount, pointerType };
    events.push(
      session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...common, buttons: MASKS[button] }),
      session.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...common, buttons: 0 }),
    );
  }
  await Promise.all(events);
}

/** `commands` are what the browser does for the key, such as `paste`. */
export async function pressKey(session: Session, key: string, commands?: string[]): Promise<void> {
  const common = { key, windowsVirtualKeyCode: KEYS[key as keyof typeof KEYS], modifiers: commands ? 2 : 0 };
  const text = key.length === 1 && !commands ? key : undefined;
  await session.send('Input.dispatchKeyEvent', { type: text ? 'keyDown' : 'rawKeyDown', ...common, text, commands });
  await session.send('Input.dispatchKeyEvent', { type: 'keyUp', ...common });
}

const drag: Gesture = async (session, at, to) => {
  const held = { button: 'left', buttons: 1 } as const;
  await session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...at });
  await session.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...at, ...held, clickCount: 1 });
  for (const share of [0.5, 1, 1]) {
    const point = { x: at.x + (to.x - at.x) * share, y: at.y + (to.y - at.y) * share };
    await session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point, ...held });
  }
  await session.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...to, button: 'left', clickCount: 1 });
};

const afterClick =
  (input: (session: Session, random: Random) => Promise<unknown>): Gesture =>
  async (session, at, _, random) => {
    await click(session, at);
    await input(session, random);
  };

export const GESTURES = {
  click: (session, at) => click(session, at),
  double: (session, at) => click(session, at, { count: 2 }),
  right: (session, at) => click(session, at, { button: 'right' }),
  drag,
  keys: afterClick(async (session, { some }) => {
    for (const key of some(Object.keys(KEYS), 1, 3)) await pressKey(session, key);
  }),
  paste: afterClick((session) => pressKey(session, 'v', ['paste'])),
  composed: afterClick(async (session) => {
    await session.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
    await session.send('Input.insertText', { text: '日本' });
  }),
  async touch(session, at) {
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [at] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  },
  pen: (session, at) => click(session, at, { pointerType: 'pen' }),
} satisfies Record<string, Gesture>;

export type GestureKind = keyof typeof GESTURES;

/** Each as often as it is drawn. */
export const KINDS: readonly GestureKind[] = [
  ...Array<GestureKind>(6).fill('click'),
  ...([
    'double',
    'double',
    'right',
    'right',
    'drag',
    'drag',
    'keys',
    'keys',
    'paste',
    'composed',
    'touch',
    'pen',
  ] as const),
];
