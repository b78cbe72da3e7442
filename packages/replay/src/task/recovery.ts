// Gets a replay going again after a lost login, a rate limit or a person's help, with no write repeated.
import { type Call, EngramError } from '@engram/base';
import type { Driver, Write } from '@engram/dom';
import { mayHaveLostLogin, type Obstacle, wasTurnedAway } from '@engram/dom/outcome';
import { isDivergence, type Player } from '../play/player.js';
import { confirmsLink, leadsOn, writes } from '../trace/trace.js';
import { BLANK } from '../trace/urls.js';
import { abortUnlessBackground, reopen } from './start-afresh.js';

/** A place from which the steps can be taken again, since none after it has changed anything. */
interface Checkpoint {
  step: number;
  /** Absent if no GET would bring the screen back. */
  url: string | undefined;
  /** How many writes, and how many links that change something, came before it. */
  writes: number;
  links: number;
}

/** How often one run tries to get past each. */
export const MOST_RECOVERIES: Record<Obstacle['kind'], number> = { signed_out: 3, rate_limited: 6 };

export class Recovery {
  /** What was in the way at the latest failure. */
  obstacle: Obstacle | undefined;
  readonly #player: Player;
  readonly #page: Driver;
  readonly #checkpoints: Checkpoint[];
  readonly #turnedAway = new Set<Write>();
  readonly #met: Obstacle[] = [];
  readonly #pausedAt = new Set<number>();

  constructor(player: Player, page: Driver, start: string) {
    this.#player = player;
    this.#page = page;
    this.#checkpoints = [{ step: 0, url: start, writes: 0, links: 0 }];
    player.onConfirmed = () => this.#noteProgress();
  }

  /** A person is asked once at each step. */
  get mayPause(): boolean {
    return this.#player.session.environment.pause !== undefined && !this.#pausedAt.has(this.#player.reached);
  }

  /** Says whether the player can run again, from where this has put it. It throws if a sign-in fails. */
  async from(call: Call, error: unknown): Promise<boolean> {
    const { session } = this.#player;
    this.obstacle = undefined;
    if (!isDivergence(error, session) || !(error instanceof EngramError)) return false;
    this.obstacle = await session.environment.inTime((step) => session.obstacle(step)).catch(() => undefined);
    if (
      mayHaveLostLogin(
        this.obstacle,
        session.ledger.writes.filter((write) => !this.#turnedAway.has(write)),
      )
    )
      this.obstacle = (await call.race(Promise.resolve(session.environment.lostLogin?.()))) ?? this.obstacle;
    for (const write of session.ledger.writes)
      if (wasTurnedAway(write, this.obstacle, (url) => this.#isRecordedLanding(url))) this.#turnedAway.add(write);
    return (await this.#overcome(call)) || (await this.#askPerson(call, error));
  }

  /** Whether writes have left, and the site has turned each away. The page is left, so that it can retry none. */
  async provesUnchanged(): Promise<boolean> {
    const [start] = this.#checkpoints as [Checkpoint];
    return this.#turnedAway.size > 0 && this.#isUnchangedSince(start) && this.#reopen(start, BLANK).catch(() => false);
  }

  /** Whether it has failed at a field, before any step that writes. The page is left, so that it can send nothing later. */
  async provesOnlyTyped(): Promise<boolean> {
    const [start] = this.#checkpoints as [Checkpoint];
    const { session, confirmed } = this.#player;
    const { steps, writes: recorded = [] } = session.trace;
    const isAtField = steps[confirmed]?.action === 'fill' && session.ledger.sent === 'no';
    const isBeforeWrites = recorded.length > 0 && recorded.every(({ step = 0 }) => step > confirmed);
    return (
      isAtField && isBeforeWrites && this.#isUnchangedSince(start) && this.#reopen(start, BLANK).catch(() => false)
    );
  }

  #noteProgress(): void {
    const { session, confirmed: step } = this.#player;
    const [count, links] = [session.ledger.writes.length, session.actionLinks.length];
    const [last, done] = [this.#checkpoints.at(-1) as Checkpoint, session.trace.steps[step - 1]];
    if (count === last.writes && links === last.links && !(done && confirmsLink(done))) return;
    const shown = session.requests.findLast(({ navigates }) => navigates);
    const isReachable = shown?.method !== 'POST' && session.opened.every(({ closed }) => closed);
    this.#checkpoints.push({ step, url: isReachable ? this.#page.main.url : undefined, writes: count, links });
  }

  #isRecordedLanding(url: string): boolean {
    const { session } = this.#player;
    const landings = session.trace.steps
      .filter(writes)
      .flatMap(({ effects }) => [effects?.address, ...(effects?.outcome?.answers ?? []).map(({ landing }) => landing)]);
    return landings.some((pattern) => pattern !== undefined && session.fits(pattern, url));
  }

  #isUnchangedSince(checkpoint: Checkpoint): boolean {
    const { session, reached } = this.#player;
    const isVoid = (write: Write): boolean => write.fate === 'aborted' || this.#turnedAway.has(write);
    return (
      session.ledger.writes.slice(checkpoint.writes).every(isVoid) &&
      session.actionLinks.length === checkpoint.links &&
      !session.trace.steps.slice(checkpoint.step, reached).some(confirmsLink)
    );
  }

  /** Says whether nothing has been written since the checkpoint, now that the page can write no more. */
  async #reopen(checkpoint: Checkpoint, url: string): Promise<boolean> {
    const { session } = this.#player;
    const hasOutbox = await session.environment.inTime((call) => reopen(call, session, this.#page, url));
    return !hasOutbox && this.#isUnchangedSince(checkpoint);
  }

  async #overcome(call: Call): Promise<boolean> {
    const { obstacle } = this;
    const { environment, trace } = this.#player.session;
    const checkpoint = this.#checkpoints.find((each) => this.#isUnchangedSince(each));
    // The outcome of the last write is judged with the end, so that is no place to go on from.
    if (!obstacle || !environment.overcome || !checkpoint?.url || checkpoint.step >= trace.steps.length) return false;
    const isGuess = obstacle.kind === 'signed_out' && !obstacle.certain;
    const tries = this.#met.filter(({ kind }) => kind === obstacle.kind).length;
    if (tries >= (isGuess ? 1 : MOST_RECOVERIES[obstacle.kind])) return false;
    this.#met.push(obstacle);
    // The page may try a write again by itself, and once the login is back that would go through.
    const hold = this.#page.holdWrites(abortUnlessBackground);
    const isGone = await call
      .race(hold.ready.then(() => environment.overcome?.(obstacle, tries)))
      .finally(() => hold.end());
    if (!isGone) return false;
    const since = this.#player.session.requests.length;
    if (!(await this.#reopen(checkpoint, checkpoint.url))) return false;
    this.#checkpoints.length = this.#checkpoints.indexOf(checkpoint) + 1;
    this.#player.session.writeCheck.forget(this.#turnedAway);
    this.#player.continueAt(checkpoint.step, since);
    return true;
  }

  /** The person may have made the step's gesture, or finished what it began. Neither is taken on trust. */
  async #askPerson(call: Call, { summary }: EngramError): Promise<boolean> {
    const { session, reached, confirmed } = this.#player;
    const { environment, ledger, writeCheck, trace, lastOpen: tab } = session;
    if (!this.mayPause || writeCheck.failure) return false;
    this.#pausedAt.add(reached);
    const [earlier, stuckAt] = [ledger.writes.length, tab.page.main.url];
    const why = environment.redactor.text(summary);
    if ((await call.race(writeCheck.excusing(async () => environment.pause?.({ why })))) !== true) return false;

    const isStillToCome = ({ method, url }: Write): boolean =>
      (trace.writes ?? []).some(
        ({ step = 0, ...recorded }) =>
          step >= reached && recorded.method === method && session.fits(recorded.address, url),
      );
    if (ledger.writes.slice(earlier).some(isStillToCome)) return false;
    const step = reached > confirmed || reached === trace.steps.length ? trace.steps[reached - 1] : undefined;
    const { url } = tab.page.main;
    const hasArrived = step && leadsOn(step) && url !== stuckAt && session.fits(step.effects?.address ?? '', url);
    const endTells = reached === trace.steps.length && (session.expectation ?? trace.end.signs?.[0]) !== undefined;
    if (step && writes(step) && !hasArrived && !endTells) return false;
    this.#player.continueAt(reached, session.requests.length);
    return true;
  }
}
