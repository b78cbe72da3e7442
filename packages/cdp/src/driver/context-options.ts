export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  /** Seconds since the epoch, or -1 for a session cookie. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: 'Strict' | 'Lax' | 'None';
}

export interface StorageState {
  cookies: Cookie[];
  origins: { origin: string; localStorage: { name: string; value: string }[] }[];
}

export interface Credentials {
  username: string;
  password: string;
}

export interface HttpCredentials extends Credentials {
  /** The only origin that is given them. Without it, each origin that `goto` has opened is. */
  origin?: string;
}

/** What sets one browser context apart from another. The names are Playwright's. */
export interface ContextOptions {
  storageState?: StorageState;
  /** The answer to a site's HTTP authentication. */
  httpCredentials?: HttpCredentials;
  ignoreHTTPSErrors?: boolean;
  /** Such as `de-DE`. It sets `navigator.language`, `Accept-Language`, and the formats of dates and numbers. */
  locale?: string;
  /** Such as `Europe/Berlin`. */
  timezoneId?: string;
  /** Granted to every origin, such as `geolocation` or `clipboard-read`. */
  permissions?: string[];
  viewport?: { width: number; height: number };
  /** An absolute path. Without it, downloads are left to the browser. */
  downloadDir?: string;
}
