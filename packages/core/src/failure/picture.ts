// A screenshot with every secret painted over. Secrets are looked for here, and are never sent to the page.
import { Call, EngramError, type Redactor } from '@engram/base';
import { DETACHED, type Driver, type Frame } from '@engram/dom';
import type { Pictured, PicturedBox, Target } from '@engram/protocol';
import { PNG } from 'pngjs';

export interface Picture extends Pick<Pictured, 'width' | 'height' | 'candidates'> {
  png: Buffer;
}

const TIMEOUT_MS = 4000;
const MASK_COLOUR = Buffer.from([96, 100, 108, 255]);
/** Italics and accents reach past their boxes. */
const MARGIN = 2;

/** A frame is masked whole if it holds a secret, or cannot be read. */
async function read(
  call: Call,
  frame: Frame,
  redactor: Redactor,
  wanted?: Target | string,
): Promise<(Pictured & { secrets: PicturedBox[] }) | undefined> {
  await frame.pierceClosedRoots(call);
  const seen = await frame.invoke(call, 'pictured', wanted ?? null);
  if (seen === DETACHED) return undefined;
  const secrets = seen.texts.flatMap(({ text, boxes, isSecret }) => (isSecret || redactor.finds(text) ? boxes : []));
  for (const { handle, box } of seen.frames) {
    const child = await frame.child(call, handle);
    if ((child && (await read(call, child, redactor)))?.secrets.length !== 0) secrets.push(box);
  }
  return { ...seen, secrets };
}

function paintOver(png: Buffer, boxes: PicturedBox[], cssWidth: number): Buffer {
  const image = PNG.sync.read(png);
  const pixel = (css: number, most: number): number =>
    Math.min(most, Math.max(0, Math.round((css * image.width) / cssWidth)));
  for (const { x, y, width, height } of boxes) {
    const [left, right] = [pixel(x - MARGIN, image.width), pixel(x + width + MARGIN, image.width)];
    for (let row = pixel(y - MARGIN, image.height); row < pixel(y + height + MARGIN, image.height); row++)
      image.data.fill(MASK_COLOUR, (row * image.width + left) * 4, (row * image.width + right) * 4);
  }
  return PNG.sync.write(image);
}

/** The name that a step asked for, if it failed for want of one such element. */
export function nameSoughtBy(error: unknown): string | undefined {
  const quoted =
    error instanceof EngramError ? /^[^"]*("(?:[^"\\]|\\.)+")/.exec(String(error.facts.wanted))?.[1] : undefined;
  return quoted?.slice(1, -1).replace(/\\(.)/g, '$1');
}

/** `undefined` if the page cannot be both pictured and read. It never rejects. */
export function pictureOf(page: Driver, redactor: Redactor, wanted?: Target | string): Promise<Picture | undefined> {
  const take = async (call: Call): Promise<Picture | undefined> => {
    const { url } = page.main;
    if (page.closed || url === '' || url === 'about:blank') return undefined;
    // The page may change meanwhile, so it is read on both sides of the screenshot.
    const before = await read(
      call,
      page.main,
      redactor,
      typeof wanted === 'object' && wanted.frames ? undefined : wanted,
    );
    const png = Buffer.from(await page.screenshot(call));
    const after = await read(call, page.main, redactor);
    if (!before || !after || page.main.url !== url) return undefined;
    const { width, height, candidates } = before;
    const secrets = [...before.secrets, ...after.secrets];
    return { width, height, candidates, png: secrets.length > 0 ? paintOver(png, secrets, width) : png };
  };
  return Call.run('screenshot', { timeoutMs: TIMEOUT_MS }, take).catch(() => undefined);
}
