// Where a Recorder flow's click goes. The flow names the very node that was under the pointer, and the pixel within it.
import { type ClickOffset, isFieldRole, type Miss, type Spot } from '@engram/protocol';
import { hasWords } from '../actions/parts.js';
import { miss } from '../match/misses.js';
import { forgetReadings } from '../memo.js';
import { isControl, roleOf } from '../read/roles.js';
import { boxOf } from '../read/visibility.js';
import { isIconSized } from '../recorder/event-targets.js';
import { POSITIONAL } from '../recorder/position-reads.js';
import { Landing } from '../recorder/spots.js';
import { closest } from '../tree.js';

/** Whether the place within it may be all that a click says, as on a bar, a track or a drawing. */
function isSurface(node: Element): boolean {
  if (node.matches(POSITIONAL)) return true;
  return !hasWords(node) && !isIconSized(node) && !node.matches('img,td') && !closest(node, isControl);
}

/** Whether its width may follow the window's. A picture has a width of its own, and an inline box that of its content. */
function isFluid(node: Element): boolean {
  const width = String(node.computedStyleMap?.().get('width'));
  if (width !== 'auto') return !/^[\d.]+px$/.test(width);
  return !node.matches(POSITIONAL) && !getComputedStyle(node).display.startsWith('inline');
}

/** `element` is what the step is known by, and `node` what the selectors match. */
export function spotAt(element: Element, node: Element, { x, y, viewport }: ClickOffset): { spot?: Spot } | Miss {
  if (isFieldRole(roleOf(element))) return {};
  const isExact = isSurface(node);
  if (isExact) {
    node.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    forgetReadings();
  }
  const { left, top, width, height } = boxOf(node);
  const isInside = x >= 0 && y >= 0 && x <= width && y <= height;
  const isResized = viewport !== undefined && viewport.width !== innerWidth && isFluid(node);
  if (isExact && (isResized || !isInside)) {
    const size = viewport ? `--option viewport=${viewport.width}x${viewport.height}` : 'the window size that it had';
    return miss('not_found', [`The flow clicks a place in it, and it may have another size now. Run it with ${size}.`]);
  }
  const point = isInside ? { x: left + x, y: top + y } : { x: left + width / 2, y: top + height / 2 };
  const spot = new Landing(element, node, point).spotWithPosition(node, isExact);
  return spot
    ? { spot }
    : miss('not_found', [`The flow clicks a <${node.localName}> that has nothing to be known by.`]);
}
