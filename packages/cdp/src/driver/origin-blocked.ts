import { EngramBrowserError } from '@engram/base';

export function originBlocked(url: string): EngramBrowserError {
  const parsed = new URL(url);
  const origin = parsed.origin === 'null' ? parsed.protocol : parsed.origin;
  return new EngramBrowserError('origin_blocked', `${origin} is not among the allowed origins`, {
    remedy: 'It was not opened. If it should be, add it to allowedOrigins.',
    facts: { origin },
  });
}
