// The errors that end a task's run, with what to do about each.
import { EngramError, EngramReplayError } from '@engram/base';
import { quote } from '@engram/protocol/text';
import { divergenceInWords } from '../trace/miss.js';
import type { Diverged } from './replay-trace.js';

export function turnedDownError(summary: string): EngramError {
  return new EngramError('write_failed', summary, {
    remedy: 'Nothing was remembered or sent again. Check what was saved. If a message is meant, quote it in expect.',
  });
}

export function divergedError(name: string, { miss, error, done, wrote }: Diverged): EngramError {
  const own = (error.code === 'diverged' && error.facts.reason) || error.code;
  const next =
    miss.asksPassword || miss.isSignedOut
      ? 'Sign in, and run the task again. With signIn, Engram does that itself.'
      : "With an agent, in mode 'auto', the task is recorded again.";
  const remedy =
    wrote === 'no'
      ? `Nothing was changed on the site. ${next}`
      : `A step ${wrote === 'yes' ? 'has' : 'may have'} changed something on the site, so nothing was repeated. Check what was done; with resume: true an agent carries on from there.`;
  const diverged = new EngramReplayError('diverged', `the task ${quote(name)} ${divergenceInWords(miss)}`, {
    seen: miss.seen,
    remedy,
    facts: {
      ...error.facts,
      task: name,
      step: miss.step,
      ...(miss.atEnd && { atEnd: true }),
      ...(miss.asksPassword && { asksPassword: true }),
      reason: miss.isSignedOut && own !== 'write_mismatch' ? 'signed_out' : own,
    },
    cause: error.code === 'diverged' ? undefined : error,
  });
  return Object.assign(diverged, { done, wrote });
}
