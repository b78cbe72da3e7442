// Reports how each native dialog was answered. Playwright says that only to whoever answers it.
import { intercept } from './intercept.js';
import type { Notify } from './notices.js';

export function watchDialogs(notify: Notify): void {
  for (const type of ['alert', 'confirm', 'prompt'] as const) {
    intercept(window, type, (proceed, [message = '']) => {
      const answer = proceed();
      const accepted = answer !== false && answer !== null;
      const text = typeof answer === 'string' ? answer : '';
      notify({ kind: 'dialog', dialog: { type, message: String(message), accepted }, text });
      return answer;
    });
  }
}
