// What a recorded press must hold in order to reach the same handlers again, or why nothing would.
import { familyOf, type Gesture, type Point, type Spot } from '@engram/protocol';
import { isHeard } from '../probe/client.js';
import { isControl, roleOf } from '../read/roles.js';
import { closest, contains, isSealed } from '../tree.js';
import { type Surface, surfaceOf, wasReadAt, watchReads } from './position-reads.js';
import { amend } from './reports.js';
import { type Landing, takesCornerClick } from './spots.js';

export const PRESS_EVENTS = 'pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu';
/** What happens inside these shows in no markup. */
const OPAQUE = 'canvas,object,embed,video,audio';
export const MOVED_ACROSS = 'it moved the pointer across an element with the button down';

export interface RecordedClick {
  gesture: Gesture;
  landing: Landing;
  /** What the step holds a position in. */
  surface?: Surface;
  /** The button came up further away than a click slips. */
  hasMoved?: boolean;
  /** Where the button came up, if not where it went down. */
  slippedTo?: Point;
}

export const isField = (element: Element | undefined): element is Element =>
  element !== undefined && familyOf(roleOf(element)) === 'textbox';

function withSpot({ hit }: Landing, spot: Spot | undefined): Partial<Gesture> {
  return spot ? { spot } : { spot: {}, flaw: `it clicked a <${hit.localName}> that has nothing to be known by` };
}

export function hearingOf(node: Element): Gesture['heard'] {
  // The listeners of an image map are on its areas, which are not among the image's ancestors.
  if (isSealed(node) || node.matches('img[usemap]') || isHeard(node, PRESS_EVENTS, 'near')) return 'near';
  // A click also moves the focus, and the next key goes there.
  return isHeard(node, PRESS_EVENTS) || closest(node, '[tabindex]') ? 'far' : undefined;
}

export function proofOf(landing: Landing): Partial<Gesture> {
  const { element, hit } = landing;
  const isOpaque = hit.matches(OPAQUE) && !(hit.localName === 'canvas' && element && contains(element, hit));
  const heard = isOpaque ? 'near' : hearingOf(hit);
  // A field's text is no part of it, and where the caret goes shows in what is typed.
  const isInText = isField(element) && contains(element, hit) && !closest(hit, '[contenteditable=false]');
  const offset = element && !takesCornerClick(element) ? landing.offset : undefined;
  return { heard, offset, ...withSpot(landing, isOpaque ? undefined : isInText ? {} : landing.spot()) };
}

/** Adds the position to a gesture as soon as the page shows that it matters. */
export function watchPosition(click: RecordedClick): void {
  const { gesture, landing } = click;
  watchReads(() => {
    const surface = click.surface?.isCertain || gesture.sort === 'focus' ? undefined : surfaceOf(landing.hit);
    const release = wasReadAt('release') ? click.slippedTo : undefined;
    if (surface) {
      click.surface = surface;
      const spot = landing.spotWithPosition(surface.node, surface.isCertain, release);
      amend(gesture, { offset: landing.offset, ...withSpot(landing, spot) });
    }
    if (!click.surface) return;
    // A replay's button goes down and comes up at one point.
    const isPositional = click.surface.isCertain || !closest(landing.hit, isControl);
    if (click.hasMoved || (release && isPositional && wasReadAt('press'))) amend(gesture, { flaw: MOVED_ACROSS });
  });
}
