// Remembers a model's ranking, and gives it back only while the page offers what it offered then.
import { fill } from '@engram/base';
import { DETACHED, locate } from '@engram/dom';
import { generalise, instantiate } from '@engram/protocol/stored';
import { digest } from '@engram/protocol/text';
import { awaitTurn, type InstructionContext } from '../context.js';
import type { FormatKey } from '../memory/memory.js';
import type { FrameInPlay } from './frames.js';
import { type Candidate, type Seen, targetOf } from './inspect.js';
import { BASES, type Basis, FORMAT, OBSERVATIONS, type Observations, type View } from './stored.js';

const MOST_VIEWS = 12;

export type Screens = Record<Basis, string>;

/** What the page offers, as a digest for each basis. That of `content` means nothing unless `judging`. */
export async function screensOf(
  { call }: InstructionContext,
  frames: FrameInPlay[],
  judging: boolean,
): Promise<Screens> {
  const prints: Screens[] = [];
  for (const { scope } of frames.filter(({ advert }) => !advert)) {
    const print = await scope.frame.invoke(call, 'fingerprint', judging);
    if (print !== DETACHED) prints.push(print);
  }
  return Object.fromEntries(
    BASES.map((basis) => [basis, digest(prints.map((print) => print[basis]).join())]),
  ) as Screens;
}

export class Views {
  readonly #context: InstructionContext;
  readonly #slot: FormatKey<Observations>;
  /** For what holds whatever the parameters are. */
  readonly #general: FormatKey<Observations>;

  constructor(context: InstructionContext) {
    const { settings, driver, instruction } = context;
    this.#context = context;
    this.#slot = { site: settings.siteOf(driver.main.url), format: OBSERVATIONS, instruction };
    this.#general = { ...this.#slot, instruction: { ...instruction, params: {} } };
  }

  /** The remembered ranking for the page as it is, if every element of it is found again. */
  async recall(frames: FrameInPlay[]): Promise<{ candidates: Candidate[]; tokens: number } | undefined> {
    const { call, settings, driver } = this.#context;
    const stored = settings.mode === 'refresh' ? undefined : await settings.memory?.get(call, this.#slot);
    const views = stored?.views.filter(({ floor }) => floor <= settings.minConfidence) ?? [];
    if (views.length === 0) return undefined;
    const judging = views.some(({ basis }) => basis === 'content');
    const screens = await screensOf(this.#context, frames, judging);
    const view = views.find(({ basis, screen }) => screens[basis] === screen);
    if (!view) return undefined;

    const candidates: Candidate[] = [];
    for (const { target, confidence } of view.actions.filter((each) => each.confidence >= settings.minConfidence)) {
      const live = instantiate(target, (text) => fill(text, () => ''), true);
      // The page offers the same controls as before, so a weaker match is one whose counter has changed.
      const found = await locate(call, driver, { target: live, settled: true, heal: true });
      if (!found.found) return undefined;
      candidates.push({ scope: found.scope, handle: found.handle, confidence });
    }
    settings.memory?.hit(this.#slot);
    return { candidates, tokens: view.tokens };
  }

  awaitTurn(): Promise<boolean> {
    return awaitTurn(this.#context, this.#slot);
  }

  /** A ranking is kept whole or not at all. */
  async learn(seen: Seen[], basis: Basis, screens: Screens): Promise<void> {
    const { call, settings, usage, redactor } = this.#context;
    const isSecret = (text: string): boolean => redactor.isSensitive(text);
    const actions = seen.flatMap((each) => {
      const isSound = [each.element, ...each.frames].every(({ sound }) => sound);
      const general =
        isSound && generalise(targetOf(each), { params: new Map(), isSecret, wasTyped: this.#context.wasTyped });
      return general ? { target: general.target, confidence: each.confidence } : [];
    });
    if (actions.length < seen.length)
      return call.log.warn('the answer cannot be remembered', { why: 'it rests on a secret, or on position alone' });
    const tokens = usage.inputTokens + usage.outputTokens;
    const view: View = { basis, screen: screens[basis], actions, floor: settings.minConfidence, tokens };
    await this.#revise(this.#slot, 'ranked by the model', (old) => ({
      ...old,
      views: [view, ...old.views.filter((other) => other.screen !== screens[other.basis])].slice(0, MOST_VIEWS),
    }));
  }

  async wasAnsweredByRules(): Promise<boolean> {
    const { call, settings } = this.#context;
    return (await settings.memory?.get(call, this.#general))?.byRules === true;
  }

  noteRules(): Promise<void> {
    return this.#revise(this.#general, 'answered by the rules', (old) => ({ ...old, byRules: true }));
  }

  async #revise(
    slot: FormatKey<Observations>,
    reason: string,
    change: (old: Observations) => Observations,
  ): Promise<void> {
    const { call, settings, instruction, redactor, journal } = this.#context;
    if (settings.mode === 'frozen') return;
    const blank: Observations = { format: FORMAT, instruction: redactor.text(instruction.template), views: [] };
    await settings.memory?.revise(call, slot, { reason, journal }, (old = blank) => change(old));
  }
}
