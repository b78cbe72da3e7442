// What a client sends. Nothing in it is trusted until it has been read here.
import { isRecord, parseJson } from '@engram/base';
import type { ChromeError } from '../protocol/errors.js';

export interface ClientCommand {
  id: number;
  method: string;
  params: Record<string, unknown>;
  sessionId: string | undefined;
}

/** A message that is not a valid command, with its id and session if they could be read. */
export interface InvalidCommand {
  id?: number;
  sessionId?: string;
  error: ChromeError;
}

const NOT_JSON = -32700;
const INVALID_REQUEST = -32600;
/** Chrome gives up at 300 levels, with an error that has no id, so the command would never be answered. */
const MAX_DEPTH = 250;

export function readCommand(text: string): ClientCommand | InvalidCommand {
  const message = parseJson(text);
  if (message === undefined) return { error: { code: NOT_JSON, message: 'Message must be valid JSON' } };
  if (!isRecord(message)) return invalid('must be an object');

  const { id, method } = message;
  const [params, sessionId] = [message.params ?? {}, message.sessionId || undefined];
  if (typeof id !== 'number' || !Number.isSafeInteger(id)) return invalid("must have integer 'id' property");
  if (sessionId !== undefined && typeof sessionId !== 'string')
    return invalid("may have string 'sessionId' property", id);
  if (typeof method !== 'string') return invalid("must have string 'method' property", id, sessionId);
  if (!isRecord(params)) return invalid("may have object 'params' property", id, sessionId);
  if (deeperThan(MAX_DEPTH, params)) return invalid('is nested too deeply', id, sessionId);
  return { id, method, params, sessionId };
}

/** The command that is carried out. A session that is not flat takes its commands wrapped in another. */
export function innermost(command: ClientCommand): ClientCommand {
  const wrapped = command.method === 'Target.sendMessageToTarget' && readCommand(String(command.params.message));
  return wrapped && 'method' in wrapped ? innermost(wrapped) : command;
}

function invalid(problem: string, id?: number, sessionId?: string): InvalidCommand {
  return { id, sessionId, error: { code: INVALID_REQUEST, message: `Message ${problem}` } };
}

function deeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((member) => deeperThan(levels - 1, member));
}
