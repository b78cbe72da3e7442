// What the field benchmark needs to know of an app. Nothing here, or under `apps/`, knows of Engram.
import type { Page } from 'playwright-core';
import type { ZodType } from 'zod';

export type Values = Record<string, string | number | boolean | string[]>;

/** `Data` is the app's own data, read from its database or files, with no ids or times. A record made twice shows twice. */
export interface App<Data = unknown> {
  name: string;
  /** What it is built with, such as "Django and React". */
  make: string;
  /** Only its totals are reported, and nobody debugs on it. */
  heldOut: boolean;
  /** Oldest first. The last is scored, and what was recorded on the first is also replayed on it. */
  versions: [string, ...string[]];
  /** Installs a version into an empty folder, which is kept until a file of the app's named `install*` or `seed*` changes. */
  install(folder: string, version: string): Promise<void>;
  /** Starts it on loopback with its seed data, which lives in the empty folder `scratch`. */
  start(folder: string, version: string, scratch: string): Promise<Server<Data>>;
  /** Signs in as the user whom the tasks run as. */
  signIn?(page: Page, url: string): Promise<void>;
  /** The name of a link in its menu that none of its tasks needs. */
  wrongTurn?: string;
  tasks: Task<Data>[];
  commands: Command<Data>[];
  extractions: Extraction<Data>[];
}

export interface Server<Data> {
  /** With no slash at its end. */
  url: string;
  data(): Promise<Data>;
  /** Puts the seed data back. Logins may end. */
  reset(): Promise<void>;
  /** Signs everyone out, as the end of a session does. */
  endLogins?(): void;
  stop(): Promise<void>;
}

export const TASK_KINDS = [
  'sign in',
  'create',
  'search and edit',
  'bulk action',
  'delete',
  'settings',
  'upload',
  'export',
  'rich editor',
  'code editor',
  'read across pages',
  'copy between screens',
  'create unless it exists',
  'list of values',
  'blank value',
] as const;

export type TaskKind = (typeof TASK_KINDS)[number];

export interface Task<Data, V extends Values = Values> {
  name: string;
  kind: TaskKind;
  /** The path at which the page is opened before the script begins. */
  start: string;
  /** Each run begins with no login. */
  signedOut?: boolean;
  /** The names of the values that are passwords. */
  secrets?: string[];
  /**
   * The names of the values that name a file. The harness writes `contentOf(name)` there, and the script gets its path.
   * `expected` and `verify` get the name.
   */
  files?: string[];
  /** Six sets, run in order from the seed data with no reset between them. Any one of them can also be left out. */
  values: V[];
  /** It ends when the app shows that the job is done. */
  script(page: Page, values: V, version: string): Promise<void>;
  /** Changes `data` to what the app must hold afterwards. Any other difference, even of order, is a wrong result. */
  expected(data: Data, values: V): void;
  /** For a result that is no change of data, such as a login or a file. It throws if that is wrong. */
  verify?(result: Result<Data>, values: V): Promise<void> | void;
}

export interface Result<Data> {
  data: Data;
  url: string;
  /** The text that the page shows. */
  text: string;
  downloads: { name: string; content: Buffer }[];
}

/** One instruction, in the words that a newcomer would try first. */
export interface Command<Data> {
  words: string;
  start: string;
  /** Brings the page to the screen that the words are about. */
  before?(page: Page): Promise<void>;
  /** Does what the words mean, which shows that `verify` can pass. */
  byHand(page: Page): Promise<void>;
  /** Throws unless the page is as the words ask. */
  verify(page: Page): Promise<void>;
  /** As for a task. Without it, no data may change. */
  expected?(data: Data): void;
}

export interface Extraction<Data> {
  intent: string;
  start: string;
  before?(page: Page): Promise<void>;
  schema: ZodType;
  /** The right answer, worked out from the app's own data. */
  expected(data: Data): unknown;
}

/** What the file for an upload holds. */
export function contentOf(fileName: string): string {
  return `The contents of ${fileName}\n`;
}
