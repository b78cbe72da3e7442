import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ask, failureOf, GOOD } from '../test/asking.js';
import { type LanguageModelObject, Model } from './index.js';

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

function modelObject(
  specificationVersion: string,
  finish: string,
  tokens: (number | undefined)[],
): LanguageModelObject {
  const old = specificationVersion === 'v2';
  const [inputTokens, outputTokens] = tokens.map((total) => (old ? total : { total }));
  return {
    specificationVersion,
    provider: 'own',
    modelId: 'small',
    doGenerate: async () => ({
      content: [
        { type: 'reasoning', text: 'Perhaps {"ref": "e2"}' },
        { type: 'text', text: JSON.stringify(GOOD) },
      ],
      finishReason: old ? finish : { unified: finish },
      usage: { inputTokens, outputTokens },
      warnings: [{ type: 'other', message: 'Something is deprecated.' }],
    }),
  };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe.each(['v2', 'v3', 'v4'])('a model object of specification %s', (version) => {
  it('answers, and its usage is counted', async () => {
    const model = new Model({ model: modelObject(version, 'stop', [7, 3]) });
    expect(await ask(model)).toBe('e1');
    expect(model).toMatchObject({ name: 'own/small', usage: { calls: 1, inputTokens: 7, outputTokens: 3 } });
  });

  it('is put down for no tokens when it reports none', async () => {
    const model = new Model({ model: modelObject(version, 'stop', [undefined, undefined]) });
    await ask(model);
    expect(model.usage).toEqual({ calls: 1, inputTokens: 0, outputTokens: 0 });
  });

  it('is not asked again after its content filter has stopped it', async () => {
    const model = new Model({ model: modelObject(version, 'content-filter', [7, 3]) });
    expect(await failureOf(ask(model))).toMatchObject({ code: 'model_rejected', facts: { reason: 'refused' } });
    expect(model.usage.calls).toBe(1);
  });

  it('prints no warning, and leaves the application’s warning logger and tracer out of it', async () => {
    const [logger, onStart] = [vi.fn(), vi.fn()];
    const printers = [vi.spyOn(process, 'emitWarning'), vi.spyOn(console, 'warn'), vi.spyOn(console, 'info')];
    const model = new Model({ model: modelObject(version, 'stop', [7, 3]) });
    await ask(model);
    expect(globalThis).not.toHaveProperty('AI_SDK_LOG_WARNINGS');

    vi.stubGlobal('AI_SDK_LOG_WARNINGS', logger);
    vi.stubGlobal('AI_SDK_TELEMETRY_INTEGRATIONS', [{ onStart }]);
    await ask(model);
    expect(globalThis).toHaveProperty('AI_SDK_LOG_WARNINGS', logger);
    for (const listener of [...printers, logger, onStart]) expect(listener).not.toHaveBeenCalled();
  });
});

describe('the AI SDK', () => {
  it('is not loaded by importing the package or by constructing models', async () => {
    const contents = `
      import { fakeModel, Model } from './index.js';
      const names = ['anthropic/a', 'openai/b', 'google/c', 'groq/d', 'openai-compatible/e'];
      for (const model of [...names, fakeModel(() => 1)]) new Model({ model, baseUrl: 'http://127.0.0.1/v1' });
      console.log(await import('ai').then(() => 'present', () => 'absent'));
    `;
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: path('.') },
      alias: {
        '@engram/base': path('../../base/src/index.ts'),
      },
      external: ['ai', '@ai-sdk/*', 'zod'],
      bundle: true,
      write: false,
      format: 'esm',
      platform: 'node',
    });
    // No package can be found from the root of the file system, so to load one is to fail.
    const run = promisify(execFile)(process.execPath, ['--input-type=module'], { cwd: '/' });
    run.child.stdin?.end(outputFiles[0]?.text);
    expect(await run).toEqual({ stdout: 'absent\n', stderr: '' });
  });
});
