import { type Call, EngramBrowserError } from '@engram/base';
import type { Session } from '../protocol/session.js';

/** Evaluates an expression in the page's own world, and gives its value. */
export async function evaluate(call: Call, session: Session, expression: string): Promise<unknown> {
  const { result, exceptionDetails } = await call.race(
    session.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true }),
  );
  if (exceptionDetails) {
    const { exception, text } = exceptionDetails;
    const thrown = exception?.description?.split('\n')[0] ?? exception?.value ?? text;
    throw new EngramBrowserError('evaluation_failed', `the script threw: ${thrown}`, {
      remedy: 'It runs in the page, so it sees none of your program’s variables: pass them as its argument.',
    });
  }
  const special = result.unserializableValue;
  if (special === undefined) return result.value;
  return special.endsWith('n') ? BigInt(special.slice(0, -1)) : Number(special);
}
