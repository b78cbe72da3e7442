// Where a point in a frame lies on the page.
import type { Call } from '@engram/base';
import { LOST } from '../driver.js';
import type { Blocked, Point } from '../messages.js';
import type { Scope } from './locate.js';

export async function pagePoint(call: Call, scope: Scope, point: Point): Promise<{ point: Point } | Blocked> {
  if (!scope.via) return { point };
  const outer = await scope.via.scope.frame.ask(call, 'throughFrame', scope.via.iframe, point);
  if (outer === LOST) return { how: 'blocked', why: 'gone' };
  return 'point' in outer ? pagePoint(call, scope.via.scope, outer.point) : outer;
}
