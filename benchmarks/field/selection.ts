import type { App, TaskKind } from './app.js';

export const PARTS = ['tasks', 'commands', 'extractions'] as const;
export type Part = (typeof PARTS)[number];

export interface Selection {
  /** Found in a task's name, a command's words or an extraction's intent. */
  text?: string;
  /** Only tasks have a kind, so this leaves out the commands and extractions. */
  kinds?: TaskKind[];
  parts?: Part[];
}

/** The app, with only the selected tasks, commands and extractions. */
export function select<A extends App>(app: A, { text = '', kinds, parts }: Selection): A {
  const selectedParts: readonly Part[] = parts ?? (kinds ? ['tasks'] : PARTS);
  const selected = (part: Part, title: string): boolean =>
    selectedParts.includes(part) && title.toLowerCase().includes(text.toLowerCase());
  return {
    ...app,
    tasks: app.tasks.filter(({ name, kind }) => selected('tasks', name) && (kinds?.includes(kind) ?? true)),
    commands: app.commands.filter(({ words }) => selected('commands', words)),
    extractions: app.extractions.filter(({ intent }) => selected('extractions', intent)),
  };
}
