// A task as a .vcr file, with a frame for each step.
import { quote } from '@engram/protocol/text';
import { readTask } from '../trace/schema.js';
import type { StoredTask } from '../trace/trace.js';
import { listingOf } from '../trace/wording.js';
import { badFile, readVcr, type VcrFrame, writeVcr } from './vcr.js';

export interface TaskFile {
  site: string;
  task: StoredTask;
}

export function taskToVcr({ site, task }: TaskFile): string {
  const frames = task.traces.flatMap(({ steps }, trace) =>
    steps.map(
      ({ effects = {}, ...step }): VcrFrame => ({
        name: `tool:${step.action}`,
        input: { description: listingOf(step).description, trace, step },
        output: { effects },
      }),
    ),
  );
  const traces = task.traces.map(({ steps, ...rest }) => ({ ...rest, stepCount: steps.length }));
  return writeVcr({
    about: { task: task.task, engram: { ...task, site, traces } },
    tokens: task.traces[0]?.tokens,
    frames,
  });
}

export function taskFromVcr(file: string | Uint8Array): TaskFile {
  const vcr = readVcr(file);
  const { site, traces, ...rest } = (vcr.about.engram ?? {}) as Record<string, unknown>;
  if (vcr.about.engram === undefined) {
    const why = vcr.frames.some(({ input }) => input.cdp_method)
      ? 'holds raw commands, whose node ids and coordinates say nothing of the elements'
      : 'was not written by Engram';
    throw badFile(
      `${why}, so it cannot be replayed`,
      'showVcr in @engram/replay lists what it holds. Record the task with page.task.',
    );
  }
  const withSteps = (Array.isArray(traces) ? traces : []).map((trace, number) => {
    const steps = vcr.frames
      .filter(({ input }) => input.trace === number)
      .map(({ input, output: { effects = {} } }) => ({
        ...(input.step as object),
        effects: Object.keys(effects ?? {}).length > 0 ? effects : undefined,
      }));
    if (steps.length !== trace?.stepCount) throw badFile('has lost or gained steps');
    return { ...trace, steps };
  });
  const task = readTask({ ...rest, traces: withSteps });
  if (!task || task.traces.length === 0 || typeof site !== 'string') throw badFile('holds a task that is not valid');
  return { site, task };
}

function lineFor({ name, input: { description, cdp_method: method, cdp_params: params } }: VcrFrame): string {
  if (typeof description === 'string') return description;
  if (typeof method !== 'string') return name;
  // What another tool typed may be a password.
  const shown = Object.entries(params ?? {}).filter(
    ([key, value]) => /^(?:url|type|x|y|selector|nodeId|backendNodeId)$/.test(key) && typeof value !== 'object',
  );
  return [
    method,
    ...shown.map(([key, value]) => `${key}=${typeof value === 'string' ? quote(value.split('?')[0] ?? '') : value}`),
  ].join(' ');
}

/** What any .vcr file holds, a line for each frame. */
export function showVcr(file: string | Uint8Array): { title: string; replayable: boolean; lines: string[] } {
  const { about, frames } = readVcr(file);
  const printable = (text: string): string => text.replace(/\p{Cc}/gu, ' ');
  return {
    title: printable(String(about.task ?? about.session_id ?? '')),
    replayable: about.engram !== undefined,
    lines: frames.map(lineFor).map(printable),
  };
}
