import { EngramConfigError, EngramError } from '@engram/base';
import type { Session } from '../protocol/session.js';

/** Chrome gives a page these without asking the person. The headless shell denies them, as it does all others. */
export const GRANTED_WITHOUT_PROMPT: readonly string[] = [
  'accelerometer',
  'background-sync',
  'clipboard-write',
  'payment-handler',
  'screen-wake-lock',
];

/** Unlike `Browser.grantPermissions`, it denies none of the others. */
export async function grant(root: Session, browserContextId: string | undefined, name: string): Promise<void> {
  const permission = name === 'midi-sysex' ? { name: 'midi', sysex: true } : { name };
  try {
    await root.send('Browser.setPermission', { permission, setting: 'granted', browserContextId });
  } catch (error) {
    if (!(error instanceof EngramError) || error.code !== 'protocol_error') throw error;
    throw new EngramConfigError(
      'invalid_option',
      `the option "permissions" names "${name}", which the browser refused`,
      {
        seen: [`Its reason: ${error.facts.text}`],
        remedy: 'Use names such as geolocation, notifications, clipboard-read, camera or microphone.',
        facts: { option: 'permissions' },
      },
    );
  }
}
