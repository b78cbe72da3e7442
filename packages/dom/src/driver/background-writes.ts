// Tells the writes that a page sends unasked from those that input set off.
import { createHash } from 'node:crypto';
import { THRESHOLDS } from '@engram/protocol';
import type { Write } from './port.js';

interface Occurrence {
  write: Write;
  sentAt: number;
  answeredAt?: number;
  /** It came so soon after input that the input's handler may have sent it. */
  isPrompt: boolean;
}

/** The writes that say the same to one endpoint. */
interface Series {
  /** The latest that followed one another as a poll's do. */
  run: Occurrence[];
  /** Absent until the page is known to send it unasked. A poll that input began may be begun by input again. */
  origin?: 'page' | 'input';
}

const MAX_SERIES = 200;
/** No poll carries more than this. */
const MAX_POLL_BYTES = 64 * 1024;
/** So many in a row are a poll. */
const POLL_RUN = 3;
const TIMESTAMP = /\b\d{10}(?:\d{3}|\.\d+)?\b|\d{4}-\d\d-\d\dT[\d:.]+Z/g;

export class BackgroundWrites {
  /** The `performance.now()` of the latest input. */
  inputAt = -Infinity;
  readonly #series = new Map<string, Series>();
  #loadedAt = performance.now();
  /** When the caller last opened a page. */
  #openedAt = -Infinity;
  #openedBeforeAt = -Infinity;

  noteInput(): void {
    this.inputAt = performance.now();
  }

  /** The page has a new document. One that the page asked for is the work of whatever input came before. */
  noteDocument(openedBy: 'page' | 'caller'): void {
    this.#loadedAt = performance.now();
    if (openedBy === 'page') return;
    [this.#openedBeforeAt, this.#openedAt] = [this.#openedAt, this.#loadedAt];
    this.#series.clear();
  }

  noteAnswer(write: Write): void {
    for (const { run } of this.#series.values())
      for (const each of run) if (each.write === write) each.answeredAt ??= performance.now();
  }

  /**
   * Sets `background` on a write that belongs to no step, and on the earlier ones that it shows to have been a poll.
   * One that `isParting` comes from a document that is unloading, whose successor may be there already.
   */
  classify(write: Write, isParting = false): void {
    const sentAt = performance.now();
    const isLoading = this.inputAt <= (isParting ? this.#openedBeforeAt : this.#openedAt) && !write.scripted;
    write.background ||= isLoading;
    if (!write.body || write.body.bytes.length > MAX_POLL_BYTES || write.navigates || write.scripted) return;

    const key = keyOf(write);
    const series = this.#series.get(key) ?? { run: [] };
    const isPrompt = sentAt - this.inputAt < THRESHOLDS.inputHandler;
    const run = [...(this.#continues(series.run.at(-1), sentAt) ? series.run : []), { write, sentAt, isPrompt }];
    series.run = run.slice(-POLL_RUN);
    if (isLoading) series.origin = 'page';
    else series.origin ??= this.#originOfPoll(key, series.run);
    write.background ||= series.origin === 'page' || (series.origin === 'input' && !isPrompt);
    this.#series.delete(key);
    this.#series.set(key, series);
    for (const [oldest] of this.#series) if (this.#series.size > MAX_SERIES) this.#series.delete(oldest);
  }

  /** A retry follows a failure, and the next of a batch follows at once. A poll rests after a success. */
  #continues(last: Occurrence | undefined, now: number): boolean {
    const { status = 0, fate } = last?.write ?? {};
    const hasSucceeded = fate === 'sent' && status !== 0 && status < 400;
    return hasSucceeded && now - (last?.answeredAt ?? now) >= THRESHOLDS.inputHandler;
  }

  /** If the run has proved to be a poll, marks its writes, but for a first that input may have set off. */
  #originOfPoll(key: string, run: Occurrence[]): Series['origin'] {
    const [first, second] = run;
    const last = run.at(-2);
    if (!first || !second || !last || this.inputAt > last.sentAt) return undefined;
    const period = second.sentAt - first.sentAt;
    const beganWithPage = Math.abs(first.sentAt - this.#loadedAt - period) < THRESHOLDS.inputHandler;
    const isSteady = run.length === POLL_RUN && this.inputAt < first.sentAt;
    if (!beganWithPage && !isSteady) return undefined;
    // An autosave repeats too, but what input has changed in it is news the first time.
    const endpoint = key.slice(0, key.lastIndexOf(' ') + 1);
    const hasChanged = [...this.#series.keys()].some((other) => other !== key && other.startsWith(endpoint));
    const isFirstAsked = hasChanged || (first.isPrompt && !beganWithPage);
    for (const { write } of run.slice(isFirstAsked ? 1 : 0)) write.background = true;
    return isFirstAsked ? 'input' : 'page';
  }
}

/** The endpoint, and a digest of all that the write says but for the time of day and a multipart boundary. */
function keyOf({ method, url, body }: Write): string {
  const boundary = /boundary=(.+)/.exec(body?.type ?? '')?.[1];
  const text = `${url} ${new TextDecoder('latin1').decode(body?.bytes)}`.replace(TIMESTAMP, (time) =>
    isNow(time) ? '' : time,
  );
  const digest = createHash('sha1').update(boundary ? text.replaceAll(boundary, '') : text);
  return `${method} ${url.split('?')[0]} ${digest.digest('base64')}`;
}

/** In ISO form, or in seconds or milliseconds since 1970. The browser's clock may differ a little from this one. */
function isNow(time: string): boolean {
  return [Date.parse(time), Number(time), Number(time) * 1000].some((ms) => Math.abs(ms - Date.now()) < 60_000);
}
