// Applies a context's options to the sessions of its pages. Nothing is awaited, as a paused target answers nothing.
import type { Session } from '../protocol/session.js';
import type { ContextOptions } from './context-options.js';

/** For a page's main session. */
export function emulateWindow(session: Session, { viewport }: ContextOptions): Promise<unknown> {
  return Promise.all([
    session.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
    viewport &&
      session.send('Emulation.setDeviceMetricsOverride', { ...viewport, deviceScaleFactor: 1, mobile: false }),
  ]);
}

/** Restores the settings that another CDP client may have changed. */
export function restoreWindow(session: Session, options: ContextOptions): Promise<unknown> {
  // A setting that the session already holds is not applied again.
  return Promise.all([
    session.send('Emulation.setFocusEmulationEnabled', { enabled: false }),
    options.viewport && session.send('Emulation.clearDeviceMetricsOverride'),
    emulateWindow(session, options),
  ]);
}

/** For each of a page's sessions, since a cross-site frame has a process of its own. */
export function emulateEnvironment(
  session: Session,
  { ignoreHTTPSErrors, locale, timezoneId }: ContextOptions,
): Promise<unknown> {
  return Promise.all([
    ignoreHTTPSErrors && session.send('Security.setIgnoreCertificateErrors', { ignore: true }),
    locale && session.send('Emulation.setLocaleOverride', { locale }),
    // An empty user agent leaves the browser's own.
    locale && session.send('Emulation.setUserAgentOverride', { userAgent: '', acceptLanguage: locale }),
    timezoneId && session.send('Emulation.setTimezoneOverride', { timezoneId }),
  ]);
}
