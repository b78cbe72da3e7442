// Runs in the page's own world, and only while an agent is being recorded. An agent's script can set a value or send
// a form with no event at all. These hooks dispatch one, and change nothing else.

/** A URL in the outermost frame of a stack means that one of the page's own scripts is running. */
const PAGE_FRAME = /\b(?:https?|file|blob|data|about|webpack[\w-]*):[^\n]*(?:\n\s+at (?:async |new Promise)[^\n]*)*$/;
const FRAMES_READ = 100;
const COORDINATES = {
  offset: ['offsetX', 'offsetY', 'layerX', 'layerY'],
  point: ['clientX', 'clientY', 'pageX', 'pageY', 'x', 'y'],
  screen: ['screenX', 'screenY'],
};

function isAgentScript(): boolean {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = FRAMES_READ;
  const { stack } = new Error();
  Error.stackTraceLimit = limit;
  return typeof stack !== 'string' || !PAGE_FRAME.test(stack);
}

export function install(channel: string): void {
  const undo: (() => void)[] = [];
  let active = true;
  const signal = (target: EventTarget, name: string): boolean =>
    target.dispatchEvent(new Event(`${channel}:${name}`, { composed: true }));

  /** Wraps a method, a setter or a lone getter. `hook` makes the call itself, through `proceed`. */
  function wrap<T extends object>(
    prototype: T,
    name: string,
    hook: (self: T, proceed: () => unknown) => unknown,
  ): void {
    const original = Object.getOwnPropertyDescriptor(prototype, name);
    const part = original?.set ? 'set' : original?.get ? 'get' : 'value';
    if (!original?.configurable || typeof original[part] !== 'function') return;
    const wrapped = new Proxy(original[part], {
      apply: (inner, self, args) =>
        active ? hook(self, () => Reflect.apply(inner, self, args)) : Reflect.apply(inner, self, args),
    });
    Object.defineProperty(prototype, name, { ...original, [part]: wrapped });
    // The page may have wrapped it in turn, and then ours stays, doing nothing.
    undo.push(
      () =>
        Object.getOwnPropertyDescriptor(prototype, name)?.[part] === wrapped &&
        Object.defineProperty(prototype, name, original),
    );
  }

  const announceAfter = (element: Element, proceed: () => unknown): void => {
    proceed();
    if (element.isConnected && isAgentScript()) signal(element, 'set');
  };
  const announce =
    (name: string) =>
    (self: object, proceed: () => unknown): unknown => {
      if (name === 'traversal' || isAgentScript()) signal(self instanceof Element ? self : window, name);
      return proceed();
    };

  for (const name of ['value', 'checked', 'valueAsNumber', 'valueAsDate'])
    wrap(HTMLInputElement.prototype, name, announceAfter);
  for (const name of ['value', 'selectedIndex']) wrap(HTMLSelectElement.prototype, name, announceAfter);
  wrap(HTMLTextAreaElement.prototype, 'value', announceAfter);
  wrap(HTMLOptionElement.prototype, 'selected', announceAfter);
  for (const name of ['submit', 'requestSubmit']) wrap(HTMLFormElement.prototype, name, announce('submit'));
  for (const name of ['back', 'forward', 'go']) wrap(History.prototype, name, announce('traversal'));
  for (const name of ['setItem', 'removeItem', 'clear']) wrap(Storage.prototype, name, announce('stored'));
  // An assignment to a key passes no hook, so the content is compared once the agent's script has run.
  const announceChange = (_: object, proceed: () => unknown): unknown => {
    const storage = proceed();
    const before = isAgentScript() && JSON.stringify(storage);
    if (before) queueMicrotask(() => JSON.stringify(storage) === before || signal(window, 'stored'));
    return storage;
  };
  for (const name of ['localStorage', 'sessionStorage']) wrap(window, name, announceChange);
  wrap(Document.prototype, 'cookie', announce('stored'));
  const announceChooser = (element: HTMLElement, proceed: () => unknown): unknown => {
    if (element instanceof HTMLInputElement && element.type === 'file' && !isAgentScript())
      dispatchEvent(new FocusEvent(`${channel}:chooser`, { relatedTarget: element }));
    return proceed();
  };
  wrap(HTMLElement.prototype, 'click', announceChooser);
  wrap(HTMLInputElement.prototype, 'showPicker', announceChooser);
  // Whether a click's position matters shows in what the page reads while it handles the click.
  const announceRead =
    (name: string) =>
    (self: object, proceed: () => unknown): unknown => {
      if (!(self instanceof Element)) signal(window, name);
      else if (self.matches(':hover')) signal(self, name);
      return proceed();
    };
  for (const [read, names] of Object.entries(COORDINATES))
    for (const name of names) wrap(MouseEvent.prototype, name, announceRead(read));
  for (const name of ['getBoundingClientRect', 'getClientRects']) wrap(Element.prototype, name, announceRead('box'));
  for (const name of ['offsetLeft', 'offsetTop']) wrap(HTMLElement.prototype, name, announceRead('box'));
  wrap(SVGGraphicsElement.prototype, 'getScreenCTM', announceRead('box'));
  wrap(HTMLElement.prototype, 'focus', (element, proceed) => {
    proceed();
    if (!isAgentScript()) signal(element, 'focused');
  });
  // No event can carry a closed root to another world, but one can carry a node that is then put inside it.
  wrap(Element.prototype, 'attachShadow', (_, proceed) => {
    const [root, marker] = [proceed() as ShadowRoot, document.createComment('')];
    dispatchEvent(new FocusEvent(`${channel}:marker`, { relatedTarget: marker }));
    root.append(marker);
    signal(window, 'root');
    marker.remove();
    return root;
  });

  const stop = (): void => {
    active = false;
    for (const restore of undo) restore();
  };
  addEventListener(`${channel}:stop`, stop, { once: true });
}
