// Launches or joins the browser, as the settings and the machine allow.
import { Engram, EngramError, type EngramOptions } from '@engram/core';
import type { ServerSettings } from '../settings.js';

function hasDisplay({ DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION }: NodeJS.ProcessEnv): boolean {
  return ['darwin', 'win32'].includes(process.platform) ? !SSH_CONNECTION : Boolean(DISPLAY || WAYLAND_DISPLAY);
}

/** `tell` is called for each setting that could not be used. */
export async function openBrowser(settings: ServerSettings, tell: (note: string) => void): Promise<Engram> {
  if (settings.cdpUrl) return Engram.connect(settings.cdpUrl, settings.engram);

  const launch = async (options: EngramOptions): Promise<Engram> => {
    try {
      return await Engram.launch({ ...settings.engram, ...options });
    } catch (error) {
      if (!(error instanceof EngramError)) throw error;
      if (error.code === 'profile_in_use' && options.userDataDir) {
        const engram = await launch({ ...options, userDataDir: undefined });
        tell('Another browser has the usual profile, so this one has a temporary profile, with none of its logins.');
        return engram;
      }
      const lacksWindow = error.code === 'browser_not_found' || error.facts.reason === 'no_display';
      if (!lacksWindow || options.headless || settings.headless !== undefined) throw error;
      const engram = await launch({ ...options, headless: true });
      tell('No window could be shown, so the browser runs without one.');
      return engram;
    }
  };
  return launch({ userDataDir: settings.profile, headless: settings.headless ?? !hasDisplay(process.env) });
}
