// These functions run in the browser, so they use nothing from outside themselves.

/** Shows a page, and notes which control gets each event. The marks are gone before any other script can run. */
export function mount(html) {
  const events = [];
  const ids = new Map();
  window.mounted?.listening.abort();
  window.mounted = { events, ids, listening: new AbortController() };
  const { signal } = window.mounted.listening;
  document.body.setHTMLUnsafe(html);

  const attach = (root) => {
    for (const element of root.querySelectorAll('*')) {
      if (element.shadowRoot) attach(element.shadowRoot);
      const id = element.dataset.mark?.replace(/^\w+ /, '');
      if (!id) continue;
      element.removeAttribute('data-mark');
      ids.set(element, id);
      for (const type of ['click', 'input', 'change']) element.addEventListener(type, () => events.push({ type, id }));
    }
  };
  attach(document.body);

  const onClick = (event) => {
    const path = event.composedPath();
    if (path.some((node) => node.localName === 'a')) event.preventDefault();
    if (!path.some((node) => ids.has(node) || ids.has(node.control)))
      events.push({ type: 'click', id: `a bare <${path[0].localName}>` });
  };
  document.addEventListener('click', onClick, { signal });
  document.querySelector('dialog')?.showModal();
  window.scrollTo(0, 0);
}

/** What has happened since mounting, and the state that the target is left in. */
export function readBack(target) {
  const { events, ids } = window.mounted;
  const element = [...ids].find(([, id]) => id === target)?.[0];
  return { events, value: element?.value, checked: element?.checked };
}

/** Does what an agent's script would do to the target. */
export function actOn({ target, action, value }) {
  const element = [...window.mounted.ids].find(([, id]) => id === target)[0];
  if (action === 'click' || action === 'check') return element.click();
  element.value = value;
  for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
}
