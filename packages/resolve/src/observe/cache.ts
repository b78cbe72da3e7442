// Remembers a model's ranking, and returns it only while the page has the same controls.
import { fill } from '@engram/base';
import { DETACHED, locate } from '@engram/dom';
import { type Fingerprint, familyOf, isRecordKind, type Target } from '@engram/protocol';
import { generalise, instantiate } from '@engram/protocol/stored';
import { digest } from '@engram/protocol/text';
import { awaitTurn } from '../context.js';
import type { FormatKey } from '../memory/memory.js';
import type { ActiveFrame, ObserveContext, RankedElement } from './context.js';
import { type ObservedElement, targetOf } from './inspect.js';
import { type Basis, FORMAT, OBSERVATIONS, type Observations } from './stored.js';

const MOST_RANKINGS = 12;

/** Of all the frames together. Its `content` means nothing unless `withContent`. */
export async function fingerprintOf(
  { call }: ObserveContext,
  frames: ActiveFrame[],
  withContent: boolean,
): Promise<Fingerprint> {
  const perFrame: Fingerprint[] = [];
  for (const { scope } of frames.filter(({ advert }) => !advert)) {
    const own = await scope.frame.invoke(call, 'fingerprint', withContent);
    if (own !== DETACHED) perFrame.push(own);
  }
  const digestOf = (basis: Basis): string => digest(perFrame.map((own) => own[basis]).join());
  const toggles = perFrame.map((own) => own.toggles).join('');
  return { toggles, label: digestOf('label'), position: digestOf('position'), content: digestOf('content') };
}

/** What a ranking holds for. An intent that found toggles or records, or nothing, may have gone by what is ticked. */
function screenFor(
  { basis, actions }: Pick<Observations['views'][number], 'basis' | 'actions'>,
  fingerprint: Fingerprint,
  { intent }: ObserveContext,
): string {
  const hasState = ({ role, owners }: Target): boolean =>
    /^(?:checkbox|radio)$/.test(familyOf(role)) || owners.some(({ kind }) => isRecordKind(kind) && kind !== 'block');
  const mayRestOnToggles = intent && (actions.length === 0 || actions.some(({ target }) => hasState(target)));
  return fingerprint[basis] + (mayRestOnToggles ? fingerprint.toggles : '');
}

export class RankingCache {
  readonly #context: ObserveContext;
  readonly #key: FormatKey<Observations>;
  /** The entry for the intent's template, whatever its values. */
  readonly #templateKey: FormatKey<Observations>;

  constructor(context: ObserveContext) {
    const { settings, driver, instruction } = context;
    this.#context = context;
    this.#key = { site: settings.siteOf(driver.main.url), format: OBSERVATIONS, instruction };
    this.#templateKey = { ...this.#key, instruction: { ...instruction, params: {} } };
  }

  /** The remembered ranking for the page as it is, if every element of it is found again. */
  async recall(frames: ActiveFrame[]): Promise<{ ranked: RankedElement[]; tokens: number; basis: Basis } | undefined> {
    const { call, settings, driver } = this.#context;
    const stored = settings.mode === 'refresh' ? undefined : await settings.memory?.get(call, this.#key);
    const rankings = stored?.views.filter(({ floor }) => floor <= settings.minConfidence) ?? [];
    if (rankings.length === 0) return undefined;
    const withContent = rankings.some(({ basis }) => basis === 'content');
    const fingerprint = await fingerprintOf(this.#context, frames, withContent);
    const ranking = rankings.find((each) => each.screen === screenFor(each, fingerprint, this.#context));
    if (!ranking) return undefined;

    const ranked: RankedElement[] = [];
    for (const { target, confidence } of ranking.actions.filter((each) => each.confidence >= settings.minConfidence)) {
      const live = instantiate(target, (text) => fill(text, () => ''), true);
      // The page has the same controls as before, so a weaker match is one whose counter has changed.
      const found = await locate(call, driver, { target: live, settled: true, heal: true });
      if (!found.found) return undefined;
      ranked.push({ scope: found.scope, handle: found.handle, confidence });
    }
    settings.memory?.hit(this.#key);
    return { ranked, tokens: ranking.tokens, basis: ranking.basis };
  }

  awaitTurn(): Promise<boolean> {
    return awaitTurn(this.#context, this.#key);
  }

  /** A ranking is kept whole or not at all. */
  async store(elements: ObservedElement[], basis: Basis, fingerprint: Fingerprint): Promise<void> {
    const { call, settings, usage, redactor, wasTyped } = this.#context;
    const isSecret = (text: string): boolean => redactor.isSensitive(text);
    const actions = elements.flatMap((each) => {
      const isSound = [each.element, ...each.frames].every(({ sound }) => sound);
      const general = isSound && generalise(targetOf(each), { params: new Map(), isSecret, wasTyped });
      return general ? { target: general.target, confidence: each.confidence } : [];
    });
    if (actions.length < elements.length)
      return call.log.warn('the answer cannot be remembered', { why: 'it rests on a secret, or on position alone' });
    const tokens = usage.inputTokens + usage.outputTokens;
    const screen = screenFor({ basis, actions }, fingerprint, this.#context);
    const ranking = { basis, screen, actions, floor: settings.minConfidence, tokens };
    await this.#revise(this.#key, 'ranked by the model', (old) => {
      const others = old.views.filter((other) => other.screen !== screenFor(other, fingerprint, this.#context));
      return { ...old, views: [ranking, ...others].slice(0, MOST_RANKINGS) };
    });
  }

  async wasAnsweredByRules(): Promise<boolean> {
    const { call, settings } = this.#context;
    return (await settings.memory?.get(call, this.#templateKey))?.byRules === true;
  }

  markAnsweredByRules(): Promise<void> {
    return this.#revise(this.#templateKey, 'answered by the rules', (old) => ({ ...old, byRules: true }));
  }

  async #revise(
    key: FormatKey<Observations>,
    reason: string,
    change: (old: Observations) => Observations,
  ): Promise<void> {
    const { call, settings, instruction, redactor, journal } = this.#context;
    if (settings.mode === 'frozen') return;
    const blank: Observations = { format: FORMAT, instruction: redactor.text(instruction.template), views: [] };
    await settings.memory?.revise(call, key, { reason, journal }, (old = blank) => change(old));
  }
}
