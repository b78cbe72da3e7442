// Gets a flow going again after a lost login or a rate limit, with no write repeated.
import type { Call } from '@engram/base';
import { hostOf, obstacleHandler, type PageHost, signInOn } from '@engram/core/host';
import { isWrite, type NetworkRequest, type PageEvent, type Write } from '@engram/dom';
import { mayHaveLostLogin, type Obstacle, obstacleOn, wasTurnedAway } from '@engram/dom/outcome';
import { abortUnlessBackground, MOST_RECOVERIES, openAfresh } from '@engram/replay';
import type { Job, Supervision } from '../job/job.js';

const placeOf = (url: string): string => url.replace(/[?#].*/s, '');

export class FlowRecovery {
  /** What was in the way at the latest look. */
  obstacle: Obstacle | undefined;
  /** A link or a confirmed question may have changed something by GET. */
  hasFollowedLink = false;
  /** A write has left, and the site has not turned it away. */
  hasWritten = false;
  readonly #job: Job;
  readonly #tab: PageHost;
  readonly #handler: ReturnType<typeof obstacleHandler>;
  readonly #met: Obstacle['kind'][] = [];
  readonly #stop: () => void;
  /** The step from which the flow can go on, and the page to open first. Absent if no GET would bring that screen back. */
  #checkpoint: { step: number; url?: string } | undefined;
  /** Since the checkpoint. */
  #requests: NetworkRequest[] = [];
  #links = 0;
  /** Of the step in progress. */
  #step = { url: '', requests: 0, wasConfirmed: false };

  constructor(job: Job, supervision: Supervision, url: string) {
    this.#job = job;
    this.#tab = hostOf(job.page);
    this.#handler = obstacleHandler(this.#tab, { ...supervision, ...job.call, url }, signInOn);
    this.#stop = this.#tab.driver.listen(this.#note);
  }

  /** Whether the site has turned away every write that has left. */
  get isUnchanged(): boolean {
    return !this.hasWritten && !this.hasFollowedLink && this.#isUnchangedSinceCheckpoint();
  }

  beforeStep(index: number, opensPage: boolean): void {
    if (opensPage) this.#moveCheckpoint(this.#job.tabs().length === 1 ? { step: index } : undefined);
    this.#step = { url: this.#tab.url, requests: this.#requests.length, wasConfirmed: false };
  }

  /** Call after a step's gesture, whatever came of it. */
  noteLinks(): void {
    const { url, requests, wasConfirmed } = this.#step;
    const own = this.#requests.slice(requests);
    const hasReturned =
      own.some(({ navigates, redirectedTo }) => navigates && redirectedTo) && placeOf(this.#tab.url) === placeOf(url);
    if (this.#writesAmong(own).length > 0 || !(hasReturned || (wasConfirmed && own.length > 0))) return;
    this.hasFollowedLink = true;
    this.#links++;
  }

  /** Whether a step that seemed to work has met an obstacle: its page is another than was asked for, or its write was turned away. */
  async isInVain(opensPage: boolean): Promise<boolean> {
    const own = this.#requests.slice(this.#step.requests);
    const isOdd = own.some(({ navigates, redirectedTo, status = 0 }) => navigates && (redirectedTo || status >= 400));
    const writes = this.#writesAmong(own);
    if (opensPage ? !isOdd || !this.#handler.overcome : writes.length === 0) return false;
    const obstacle = await this.#look();
    if (!obstacle || !opensPage)
      return obstacle !== undefined && writes.some((write) => wasTurnedAway(write, obstacle));
    return obstacle.kind === 'rate_limited' || obstacle.certain;
  }

  afterStep(index: number): void {
    this.obstacle = undefined;
    if (this.#isUnchangedSinceCheckpoint()) return;
    const isReachable =
      this.#requests.findLast(({ navigates }) => navigates)?.method !== 'POST' && this.#job.tabs().length === 1;
    this.#moveCheckpoint(isReachable ? { step: index + 1, url: this.#tab.url } : undefined);
  }

  /** After a failure: the step from which the flow goes on, if it can. It throws if a sign-in fails. */
  async recover(): Promise<number | undefined> {
    const [obstacle, checkpoint, { driver }] = [await this.#look(), this.#checkpoint, this.#tab];
    if (!obstacle || !checkpoint || !this.#handler.overcome || !this.#isUnchangedSinceCheckpoint()) return undefined;
    const tries = this.#met.filter((kind) => kind === obstacle.kind).length;
    if (tries >= (obstacle.kind === 'signed_out' && !obstacle.certain ? 1 : MOST_RECOVERIES[obstacle.kind]))
      return undefined;
    this.#met.push(obstacle.kind);
    // The page may try a write again by itself, and once the login is back that would go through.
    const hold = driver.holdWrites(abortUnlessBackground);
    try {
      await hold.ready;
      if (!(await this.#handler.overcome(obstacle, tries))) return undefined;
      await Promise.all(
        this.#job
          .tabs()
          .slice(1)
          .map((tab) => tab.close()),
      );
      await this.#inTime(async (call) => {
        await driver.muteDocuments?.(call);
        await openAfresh(call, driver, checkpoint.url ?? 'about:blank');
      });
    } finally {
      hold.end();
    }
    if (!this.#isUnchangedSinceCheckpoint()) return undefined;
    [this.#requests, this.obstacle] = [[], undefined];
    return checkpoint.step;
  }

  end(): void {
    this.#stop();
  }

  readonly #note = (event: PageEvent): void => {
    if (event.kind === 'request') this.#requests.push(event.request);
    else if (event.kind === 'popup') event.page.listen(this.#note);
    else if (event.kind === 'dialog')
      this.#step.wasConfirmed ||= event.dialog.type === 'confirm' && event.dialog.accepted;
  };

  #moveCheckpoint(checkpoint: { step: number; url?: string } | undefined): void {
    this.hasWritten ||= !this.#isUnchangedSinceCheckpoint();
    [this.#checkpoint, this.#requests, this.#links] = [checkpoint, [], 0];
  }

  #writesAmong(requests: NetworkRequest[]): Write[] {
    return requests.filter(isWrite).filter(({ background, fate }) => !background && fate !== 'aborted');
  }

  #isUnchangedSinceCheckpoint(): boolean {
    return this.#links === 0 && this.#writesAmong(this.#requests).every((write) => wasTurnedAway(write, this.obstacle));
  }

  async #look(): Promise<Obstacle | undefined> {
    const { driver } = hostOf(this.#job.activeTab());
    this.obstacle = await this.#inTime((call) => obstacleOn(call, driver, this.#requests)).catch(() => undefined);
    if (mayHaveLostLogin(this.obstacle, this.#writesAmong(this.#requests)))
      this.obstacle = (await this.#handler.lostLogin?.()) ?? this.obstacle;
    return this.obstacle;
  }

  #inTime<T>(work: (call: Call) => Promise<T>): Promise<T> {
    return this.#tab.run('goto', this.#job.call, {}, work);
  }
}
