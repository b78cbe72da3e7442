import type { TaskVariables } from '@engram/replay';

export interface SignInOptions {
  /** The name of a remembered task that signs in. */
  task: string;
  variables?: TaskVariables;
  /** Where it starts. By default, where it did when it was recorded. */
  url?: string;
}
