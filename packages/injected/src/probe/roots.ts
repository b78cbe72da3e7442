// Notes the shadow roots that the page attaches. That is no mutation, and a closed root shows to no other script.

/** Gives the listeners for two queries. Each is cancelled if a root of its kind has been attached since the last one. */
export function watchRoots(channel: string): Record<string, (event: Event) => void> {
  const [apply, Weak] = [Reflect.apply, WeakRef];
  const closed = new Set<WeakRef<ShadowRoot>>();
  let hasOpened = false;
  // Copies of a clonable root come with no call to watch, so from then on there may always be a new one.
  let mayBeCopied = false;

  const { prototype } = Element;
  prototype.attachShadow = new Proxy(prototype.attachShadow, {
    apply(original, host: Element, args) {
      const root: ShadowRoot = apply(original, host, args);
      mayBeCopied ||= root.mode === 'closed' && root.clonable;
      if (root.mode === 'closed') closed.add(new Weak(root));
      // The runtime sees a host arrive, and watches custom elements by itself.
      else hasOpened ||= host.isConnected && !host.localName.includes('-');
      return root;
    },
  });

  return {
    [`${channel}:open`](event) {
      if (hasOpened) event.preventDefault();
      hasOpened = false;
    },
    [`${channel}:closed`](event) {
      if (mayBeCopied) event.preventDefault();
      for (const reference of closed) {
        const root = reference.deref();
        // A driver cannot find it yet.
        if (root && !(root.isConnected && root.firstElementChild)) continue;
        closed.delete(reference);
        if (root) event.preventDefault();
      }
    },
  };
}
