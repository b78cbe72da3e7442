// Makes a single-page app of a generated one: links and forms are fetched, and their screens replace the body.
import type { Route } from '../site.js';

const ROUTER = `<script>
  window.screensShown = 0;
  const show = async (url, options) => {
    const reply = await fetch(url, { ...options, headers: { 'x-screen': 'only' } });
    const { body } = new DOMParser().parseFromString(await reply.text(), 'text/html');
    history.pushState(null, '', reply.url);
    document.body.replaceChildren(document.createRange().createContextualFragment(body.innerHTML));
    screensShown++;
  };
  addEventListener('click', (event) => {
    const link = event.target.closest('a');
    if (!link) return;
    event.preventDefault();
    show(link.href);
  });
  addEventListener('submit', (event) => {
    event.preventDefault();
    const [form, body] = [event.target, new URLSearchParams(new FormData(event.target))];
    if (form.method === 'post') show(form.action, { method: 'POST', body });
    else show('?' + body);
  });
</script>`;

export function withRouter(routes: Record<string, Route>): Record<string, Route> {
  const routed =
    (route: Route): Route =>
    (visit) =>
      (visit.request.headers['x-screen'] ? '' : ROUTER) + (typeof route === 'string' ? route : route(visit));
  return Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, routed(route)]));
}
