import { randomBytes } from 'node:crypto';
import { pageScripts } from '@engram/injected';
import type { Session } from '../protocol/session.js';

/** Names the isolated world and the runtime's global in it. It differs by process, so that two can share a browser. */
export const WORLD = `w${randomBytes(6).toString('hex')}`;

/** The binding that the runtime calls as each gesture arrives. */
export const DELIVERED = `${WORLD}Delivered`;

export const SCRIPTS: ReturnType<typeof pageScripts> = pageScripts(WORLD);

/** The browser compiles each argument of a function call as a script of its own, and reads JSON text fastest. */
export function runtimeCall(method: string, args: readonly unknown[]): string {
  return `call("${method}", ${JSON.stringify(JSON.stringify(args))})`;
}

/** Runs a script in each of a session's documents, now and to come. Gives its identifier. */
export async function addScript(session: Session, source: string, worldName?: string): Promise<string | undefined> {
  const script = { source, worldName, runImmediately: true };
  return (await session.sendMayFail('Page.addScriptToEvaluateOnNewDocument', script))?.identifier;
}
