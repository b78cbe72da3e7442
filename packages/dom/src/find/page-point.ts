// Where a point in a frame lies on the page.
import type { Call } from '@engram/base';
import type { Blocked, Point } from '@engram/protocol';
import { DETACHED } from '../driver/port.js';
import type { FrameScope } from './locate.js';

export async function pagePoint(call: Call, scope: FrameScope, point: Point): Promise<{ point: Point } | Blocked> {
  if (!scope.via) return { point };
  const outer = await scope.via.scope.frame.invoke(call, 'throughFrame', scope.via.iframe, point);
  if (outer === DETACHED) return { how: 'blocked', why: 'gone' };
  return 'point' in outer ? pagePoint(call, scope.via.scope, outer.point) : outer;
}
