import { expect, it } from 'vitest';
import { runtimeFailed } from './errors.js';

it('blames the page for running out of stack, and Engram for anything else', () => {
  expect(runtimeFailed('RangeError: Maximum call stack size exceeded', '').code).toBe('unreadable');
  expect(runtimeFailed('TypeError: x is not a function', '').code).toBe('internal');
});
