import type { Log } from '@engram/base';
import { describe, expect, it, vi } from 'vitest';
import { evaluate, failureOf, launchForTest, openTab, serve, visit } from '../../test/raw-browser.js';
import { Connection } from './connection.js';
import { isContextLost } from './errors.js';
import type { Session } from './session.js';
import type { Receiver } from './transport.js';

const FOREVER = 'new Promise(() => {})';

/** A connection whose browser is played by the test, for orders of messages that Chrome cannot be made to send. */
function scripted(): { connection: Connection; log: Log; receiver: Receiver; arrive(...messages: object[]): void } {
  const log: Log = { debug: vi.fn(), info: vi.fn(), warn: vi.fn(), error: vi.fn() };
  let receiver!: Receiver;
  const listen = (given: Receiver): void => {
    receiver = given;
  };
  const connection = new Connection({ listen, send() {}, keepProcessAlive() {}, async close() {} }, log);
  const arrive = (...messages: object[]): void => {
    for (const message of messages) receiver.message(JSON.stringify(message));
  };
  return { connection, log, receiver, arrive };
}

const attached = (sessionId: string, parent?: string): object => ({
  method: 'Target.attachedToTarget',
  params: { sessionId },
  sessionId: parent,
});
const created = { method: 'Target.targetCreated', params: {} };
const endOf = (session: Session | undefined): Promise<unknown> => new Promise((resolve) => session?.onEnd(resolve));

describe('the order of messages', () => {
  it('delivers a lone message at once', () => {
    const { connection, arrive } = scripted();
    const listener = vi.fn();
    connection.root.on('Target.targetCreated', listener);
    arrive(created);
    expect(listener).toHaveBeenCalledOnce();
  });

  it('lets the code that awaits a reply subscribe before the event behind it fires', async () => {
    const { connection, arrive } = scripted();
    const heard = (async () => {
      await connection.root.send('Browser.getVersion');
      for (let hop = 0; hop < 100; hop++) await Promise.resolve();
      return new Promise((resolve) => connection.root.on('Target.targetCreated', resolve));
    })();
    arrive({ id: 1, result: {} }, created);
    await expect(heard).resolves.toEqual({});
  });

  it('delivers the replies that came before a hang-up, and rejects the rest', async () => {
    const { connection, arrive, receiver } = scripted();
    const calls = [1, 2, 3].map(() => connection.root.send('Browser.getVersion'));
    arrive({ id: 1, result: 'a' }, { id: 2, result: 'b' });
    receiver.closed({ reason: 'it left' });
    expect(await Promise.allSettled(calls)).toMatchObject([
      { value: 'a' },
      { value: 'b' },
      { reason: { code: 'disconnected' } },
    ]);
  });

  it('registers a session before the listeners hear that it attached', () => {
    const { connection, arrive } = scripted();
    const seen: unknown[] = [];
    connection.root.on('Target.attachedToTarget', ({ sessionId }) => seen.push(connection.session(sessionId)?.id));
    arrive(attached('tab'));
    expect(seen).toEqual(['tab']);
  });
});

describe('listeners', () => {
  it('logs one that throws or rejects, and still calls the others', async () => {
    const { connection, arrive, log } = scripted();
    const last = vi.fn();
    connection.root.on('Target.targetCreated', () => JSON.parse('{'));
    connection.root.on('Target.targetCreated', () => Promise.reject(new Error('later')));
    connection.root.on('Target.targetCreated', last);
    arrive(created, created);
    await vi.waitFor(() => expect(log.error).toHaveBeenCalledTimes(4));
    expect(last).toHaveBeenCalledTimes(2);
  });

  it('does not call one that was unsubscribed earlier in the same event', () => {
    const { connection, arrive } = scripted();
    const second = vi.fn();
    connection.root.on('Target.targetCreated', () => unsubscribe());
    const unsubscribe = connection.root.on('Target.targetCreated', second);
    arrive(created);
    expect(second).not.toHaveBeenCalled();
  });

  it('tells one that subscribes after the end', async () => {
    const { connection } = scripted();
    await connection.close();
    await expect(endOf(connection.root)).resolves.toMatchObject({ code: 'disconnected' });
  });
});

describe('the end of a session', () => {
  it('follows from a -32001 reply that names no session', async () => {
    const { connection, arrive } = scripted();
    arrive(attached('tab'));
    const tab = connection.session('tab') as Session;
    const failures = Promise.all([failureOf(tab.send('Page.enable')), failureOf(tab.send('DOM.enable'))]);
    arrive({ id: 1, error: { code: -32001, message: 'Session with given id not found.' } });

    const [first, second] = await failures;
    expect([first.code, second.code, tab.ended?.code]).toEqual(['page_closed', 'page_closed', 'page_closed']);
    expect(first).not.toBe(second);
    expect(connection.root.ended).toBeUndefined();
  });

  it('takes down the sessions attached beneath it', async () => {
    const { connection, arrive } = scripted();
    arrive(attached('tab'), attached('frame', 'tab'));
    const ended = endOf(await vi.waitUntil(() => connection.session('frame')));
    arrive({ method: 'Target.detachedFromTarget', params: { sessionId: 'tab' } });
    await expect(ended).resolves.toMatchObject({ code: 'page_closed' });
    expect(connection.session('frame')).toBeUndefined();
  });
});

describe('with a real browser', () => {
  it('carries a message of many chunks without breaking a character', async () => {
    const { tab } = await openTab((await launchForTest()).connection);
    const text = 'é漢😀\0'.repeat(200_000);
    expect((await evaluate(tab, JSON.stringify(text))) === text).toBe(true);
  });

  it("reports a refusal with the method and Chrome's text, and without the parameters", async () => {
    const { tab } = await openTab((await launchForTest()).connection);
    const error = await failureOf(tab.send('DOM.setAttributeValue', { nodeId: 9999, name: 'value', value: 'hunter2' }));
    expect(error.code).toBe('protocol_error');
    expect(error.message).toMatch(/DOM\.setAttributeValue: Could not find node/);
    expect(JSON.stringify([error.stack, error.facts])).not.toContain('hunter2');
    expect(isContextLost(error)).toBe(false);
  });

  it('recognises each way in which Chrome says that a context is gone', async () => {
    const { port } = await serve((_, response) => response.end('page'));
    const { tab } = await openTab((await launchForTest()).connection, `http://127.0.0.1:${port}/`);
    const contexts: { id: number; uniqueId: string }[] = [];
    tab.on('Runtime.executionContextCreated', ({ context }) => contexts.push(context));
    await tab.send('Runtime.enable');
    const { result } = await tab.send('Runtime.evaluate', { expression: 'document' });
    const interrupted = failureOf(evaluate(tab, FOREVER));
    await visit(tab, `http://127.0.0.1:${port}/next`);

    const errors = await Promise.all([
      interrupted,
      failureOf(tab.send('Runtime.evaluate', { expression: '1', contextId: 9999 })),
      failureOf(tab.send('Runtime.evaluate', { expression: '1', uniqueContextId: contexts[0]?.uniqueId })),
      failureOf(tab.send('Runtime.callFunctionOn', { functionDeclaration: '() => 1', objectId: result.objectId })),
      failureOf(tab.send('Page.createIsolatedWorld', { frameId: 'gone' })),
    ]);
    expect(errors.filter((error) => !isContextLost(error))).toEqual([]);
  });

  it('rejects calls in flight and later calls when the tab closes', async () => {
    const { connection } = await launchForTest();
    const { tab, targetId } = await openTab(connection);
    await tab.send('Page.enable');
    void tab.send('Runtime.evaluate', { expression: 'for (;;);' }).catch(() => {});
    const inFlight = failureOf(evaluate(tab, '1'));
    await connection.root.send('Target.closeTarget', { targetId });
    expect((await inFlight).code).toBe('page_closed');
    await expect(tab.send('Page.enable')).rejects.toMatchObject({ code: 'page_closed' });
  });

  it('tells a crash from a close, and keeps the other tabs', async () => {
    const { connection } = await launchForTest();
    const { tab } = await openTab(connection);
    await expect(tab.send('Page.crash')).rejects.toMatchObject({ code: 'page_crashed' });
    expect(tab.ended?.code).toBe('page_crashed');
    expect(await evaluate((await openTab(connection)).tab, '1 + 1')).toBe(2);
  });

  it('ends every session when the browser is killed', async () => {
    const { connection, pid } = await launchForTest();
    const { tab } = await openTab(connection);
    const inFlight = failureOf(evaluate(tab, FOREVER));
    process.kill(process.platform === 'win32' ? pid : -pid, 'SIGKILL');
    expect((await inFlight).code).toBe('disconnected');
    expect(connection.root.ended?.message).toContain('its process ended');
  });
});
