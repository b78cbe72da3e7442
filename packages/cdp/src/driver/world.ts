import { randomBytes } from 'node:crypto';
import { pageScripts } from '@engram/injected';

/** Names the isolated world and the runtime's global in it. It differs by process, so that two can share a browser. */
export const WORLD = `w${randomBytes(6).toString('hex')}`;

/** The binding that the runtime calls as each gesture arrives. */
export const DELIVERED = `${WORLD}Delivered`;

export const SCRIPTS: ReturnType<typeof pageScripts> = pageScripts(WORLD);
