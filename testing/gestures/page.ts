// Generates a page of widgets with nested handlers. Each handler tells the server which node its event was for.
import type { Random } from '../mutations/random.mjs';

/** A node's handlers. The page reads these attributes as it starts and then removes them, so they give the recorder no help. */
const HANDLED = [
  ...['click', 'click', 'click', 'click dblclick', 'click contextmenu', 'mousedown', 'pointerup'],
  ...['dblclick contextmenu', 'pointerdown pointerup'],
];
const WORDS =
  'Amber Birch Cedar Delta Ember Fjord Grove Heron Inlet Juniper Kelp Larch Maple Nettle Onyx Pine Quartz Reed Slate Tern Umber Vale Willow Yarrow'.split(
    ' ',
  );
const VERBS = ['Accept', 'Decline', 'Edit', 'Copy', 'Share', 'Open'];
const ICONS = ['trash', 'pencil', 'star', 'lock', 'bell'];

const STYLE = `<style>
  body { margin: 0; font: 14px/20px sans-serif } #stage { width: 420px; display: flow-root; user-select: none }
  #stage > * { margin: 4px; position: relative } i { display: inline-block; width: 18px; height: 18px; background: gray; margin: 1px }
  td { padding: 4px 12px } .hand { cursor: pointer } .tile { display: inline-block; width: 90px; padding: 3px }
</style>`;

const SCRIPT = `
  const nodes = [...document.querySelectorAll('*')], log = [], sent = [], delegated = new Map();
  const note = (what) => (eager ? sent.push(hit(sent.length + ' ' + what)) : log.push(what));
  const places = {
    offset: (event) => [event.offsetX >> 4, event.offsetY >> 4],
    box(event, node) {
      const { left, top, width, height } = node.getBoundingClientRect();
      return [(event.clientX - left) / width, (event.clientY - top) / height].map((share) => Math.floor(share * 10));
    },
    page: (event) => [event.pageX >> 4, event.pageY >> 4],
  };
  const handlerOf = (node, place) => (event) => {
    if (event.type !== 'keydown' && !event.type.endsWith('down')) event.preventDefault();
    const detail = event.key ?? event.clipboardData?.getData('text') ?? event.pointerType?.replace('mouse', '');
    note([event.type, nodes.indexOf(node), nodes.indexOf(event.target), detail, places[place]?.(event, node)].join(' '));
  };
  for (const node of document.querySelectorAll('[on]')) {
    const [way, place, ...types] = node.getAttribute('on').split(' ');
    node.removeAttribute('on');
    const handler = handlerOf(node, place);
    for (const type of types) {
      if (way === 'direct') node.addEventListener(type, handler);
      else if (way === 'property') node['on' + type] = handler;
      else delegated.set(type, [...(delegated.get(type) ?? []), [node, handler]]);
      if (type === 'drop') node.ondragover = () => false;
    }
  }
  for (const [type, all] of delegated)
    addEventListener(type, (event) => all.forEach(([node, handler]) => node.contains(event.target) && handler(event)));
  const values = () => [...document.querySelectorAll('input,[contenteditable]')].map((field) => field.type === 'checkbox' ? field.checked : field.value ?? field.innerHTML.replaceAll('&nbsp;', ' '));
  send.onclick = () => sent.push(hit(JSON.stringify([log, values()])));`;

export interface GeneratedPage {
  html: string;
  widgets: string[];
}

export function generatePage(random: Random): GeneratedPage {
  const { between, chance, pick, shuffle, some } = random;
  const words = shuffle(WORDS);
  const word = (): string => words.pop() ?? pick(WORDS);
  const times = (low: number, high: number, make: (index: number) => string): string =>
    Array.from({ length: between(low, high) }, (_, index) => make(index)).join('');
  const on = (types = pick(HANDLED), place = 'none'): string =>
    ` on="${pick(['direct', 'property', 'delegated'])} ${place} ${types}"`;
  const mayOn = (): string => (chance(0.4) ? on() : '');
  const onSurface = (): string => on(pick(HANDLED), pick(['offset', 'box', 'page']));
  const hand = (): string => (chance(0.6) ? ' class="hand"' : '');
  const named = (): string => (chance(0.6) ? ` aria-label="${word()}"` : '');
  const icon = (handlers = mayOn()): string =>
    pick([
      `<i class="fa-${pick(ICONS)}"${handlers}></i>`,
      `<i${handlers}></i>`,
      `<svg width="18" height="18"${handlers}><circle cx="9" cy="9" r="${between(4, 8)}" /></svg>`,
    ]);
  const nested = (depth: number): string =>
    `<div style="padding: ${between(0, 9)}px"${hand()}${mayOn()}>${times(1, 2, () =>
      depth > 0 && chance(0.6) ? nested(depth - 1) : pick([icon(), `<span${mayOn()}>${word()}</span> `, `${word()} `]),
    )}</div>`;

  const widgets: Record<string, () => string> = {
    button: () =>
      `<div>${times(1, 3, () => `<button${on()}>${icon()} ${word()} ${chance(0.3) ? icon() : ''}</button>`)}</div>`,
    link: () => `<p${mayOn()}>${word()} <a href="#"${on('click')}>${icon()} <b>${word()}</b></a></p>`,
    actions: () =>
      `<div${hand()}${mayOn()}>${some(VERBS, 2, 3)
        .map((verb) => `<span class="tile"${on()}><div style="height: 24px"></div><div>${verb}</div></span>`)
        .join('')}</div>`,
    rows() {
      const [look, verb, tools] = [hand(), pick(VERBS), icon(on()) + icon(on())];
      const row = (): string =>
        `<tr${look}${on()}><td>${word()}<td${mayOn()}>${between(1, 99)}<td><span${on()}>${verb}</span><td>${tools}<td>`;
      return `<table>${times(1, 3, row)}</table>`;
    },
    stars: () =>
      `<div${hand()}${mayOn()}>${chance(0.5) ? word() : ''}${`<i class="star"${on('click')}></i>`.repeat(5)}</div>`,
    chip: () => `<div role="tab"${on()}>${icon()} <span>${word()}</span> ${icon(on())}</div>`,
    bar: () =>
      `<div style="height: 24px; background: silver"${hand()}${named()}${onSurface()}><div style="height: 100%; width: ${between(0, 90)}%; background: gray"></div></div>`,
    caption: () => `<div style="padding: 8px"${hand()}${onSurface()}>${word()}</div>`,
    drawing: () =>
      `<svg width="400" height="60"${named()}${chance(0.5) ? onSurface() : mayOn()}>${times(
        1,
        4,
        (index) => `<rect x="${index * 100}" width="${between(30, 120)}" height="${between(20, 60)}"${mayOn()} />`,
      )}</svg>`,
    canvas: () => `<canvas width="400" height="40"${named()}${onSurface()}></canvas>`,
    map: () =>
      `<div><img usemap="#map" alt="${word()}" width="400" height="40" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>"><map name="map">${times(
        1,
        3,
        (index) => `<area href="#" alt="${word()}" coords="${index * 130},0,${index * 130 + 100},40"${on('click')}>`,
      )}</map></div>`,
    nested: () => nested(3),
    overlay: () =>
      `<div${mayOn()}>${nested(1)}<div style="position: absolute; inset: 0 ${between(0, 70)}% 0 ${between(0, 25)}%"${mayOn()}></div></div>`,
    field: () => `<div><label>${word()} <input style="width: 300px"${chance(0.4) ? on('paste') : ''}></label></div>`,
    editor: () =>
      `<div contenteditable aria-label="${word()}" style="user-select: text; height: 40px">${chance(0.5) ? `<b>${word()}</b>` : ''}</div>`,
    checkbox: () => `<div><label${mayOn()}><input type="checkbox"> ${word()} ${icon()}</label></div>`,
    keypad: () => `<div tabindex="0" style="padding: 8px"${on('keydown paste')}><span>${word()}</span></div>`,
    board: () =>
      `<div><p draggable="true"${on('dragstart')}>${word()}</p><h3>${word()}</h3>${times(
        1,
        2,
        () => `<div class="tile" style="width: 180px; height: 30px"${on('drop', pick(['none', 'box']))}></div>`,
      )}</div>`,
  };
  const chosen = some(Object.keys(widgets), 2, 4);
  const stage = chosen.map((name) => widgets[name]?.()).join('');
  const send =
    '<button id="send" style="position: fixed; left: 600px; top: 0; width: 80px; height: 40px">Send</button>';
  return {
    widgets: chosen,
    html: `${STYLE}<div id="stage">${stage}</div>${send}<script>const eager = ${chance(0.5)};${SCRIPT}</script>`,
  };
}
