// The companion script. It runs in the page's own world, and learns there what the CDP driver learns from the protocol.
import type { ElementMark } from '@engram/injected';
import { closeAfterCopies } from './answers.js';
import { author } from './authors.js';
import { watchDialogs } from './dialogs.js';
import { intercept } from './intercept.js';
import { watchListeners } from './listeners.js';
import { watchNavigations } from './navigations.js';
import type { Notify } from './notices.js';
import { watchRequests } from './requests.js';

/** What `pageScripts` defines. */
interface Runtime {
  call(method: string, args: string): Promise<string | undefined>;
  nodes: {
    get(handle: number): Element | undefined;
    last(handle: number): Element | undefined;
    adopt(...nodes: Node[]): boolean;
    mark(): ElementMark | undefined;
    markStatus(selector: string): string;
  };
}

export interface Reply {
  /** The runtime's result, as JSON. */
  json?: string;
  failure?: string;
  mark?: ElementMark;
  /** The URLs that scripts have requested since the last reply. */
  requests: string[];
}

const globals = globalThis as Record<string, unknown>;

/** `natives` are the browser's own globals by name, which the page or a fake clock may have replaced. */
export function install(name: string, natives: Pick<Window, 'setTimeout'>): object {
  const { setTimeout } = natives;
  const { stringify } = JSON;
  const isLate = document.readyState !== 'loading' && location.href !== 'about:blank';
  const runtime = (): Runtime => globals[name] as Runtime;
  const notify: Notify = (notice) =>
    (globals[`${name}Notify`] as undefined | ((json: string) => Promise<void>))?.(stringify(notice)).catch(() => {});

  let isRecorded = false;
  let hadOutsideInput = false;
  let isBetweenCalls = true;
  const closedRoots: WeakRef<ShadowRoot>[] = [];
  const listeners = watchListeners(isLate);
  const flushNavigations = watchNavigations(notify, (work) => setTimeout(work));
  const requests = watchRequests(notify, () => isRecorded);
  watchDialogs(notify);
  closeAfterCopies();
  intercept(Element.prototype, 'attachShadow', (proceed) => {
    const root = proceed() as ShadowRoot;
    if (root.mode === 'closed') closedRoots.push(new WeakRef(root));
    return root;
  });
  const onInput = ({ type }: Event): void => {
    hadOutsideInput ||= type !== 'focusin' && author() !== undefined;
    if (isBetweenCalls && author()) {
      // A page that is not wrapped has no calls.
      isBetweenCalls = runtime() === undefined;
      notify({ kind: 'outsideInput' });
    }
  };
  for (const type of ['pointerdown', 'keydown', 'input', 'focusin'])
    listeners.untracked(() => addEventListener(type, onInput, true));
  Object.defineProperty(globalThis, `${name}Delivered`, { value: () => notify({ kind: 'delivered' }) });
  Object.defineProperty(globalThis, `${name}Recorded`, {
    value: (json: string) => notify({ kind: 'recorded', json, author: author() }),
  });

  return {
    natives,
    untracked: listeners.untracked,
    async invoke(method: string, args: string): Promise<string> {
      isBetweenCalls = false;
      const result = await listeners
        .untracked(() => runtime().call(method, args))
        .then(
          (json) => ({ json }),
          (error: unknown) => ({ failure: String(error) }),
        );
      flushNavigations();
      const mark = listeners.untracked(() => runtime().nodes.mark());
      isBetweenCalls = mark === undefined;
      return stringify({ ...result, mark, requests: requests.take() } satisfies Reply);
    },
    mute: requests.mute,
    node: (handle: number) => runtime().nodes.get(handle),
    markStatus: (selector: string) => runtime().nodes.markStatus(selector),
    listens: (handle: number, events: string[]) => listeners.distance(runtime().nodes.last(handle), events),
    /** Roots that the parser made, or that were there before this script, cannot be reached. */
    pierceClosedRoots(): boolean | null {
      const roots = closedRoots.flatMap((root) => root.deref() ?? []);
      return roots.length > 0 ? runtime().nodes.adopt(...roots) : null;
    },
    /** Says whether the document has had input that nobody was listening for. */
    record(knownValues: string[], hook: () => void): boolean {
      const missed = !isRecorded && hadOutsideInput;
      if (!isRecorded) hook();
      isRecorded = true;
      listeners.untracked(() => runtime().call('startListening', stringify([`${name}Recorded`, knownValues, true])));
      return missed;
    },
    stopRecording(): void {
      if (isRecorded) void runtime().call('stopListening', '[]');
      isRecorded = false;
    },
  };
}
