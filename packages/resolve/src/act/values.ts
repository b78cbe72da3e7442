// A step's arguments, opened at the moment that they are needed.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { EngramConfigError, fillForTyping } from '@engram/base';
import type { Values } from '@engram/dom';
import { variablesFor } from '../instruction.js';
import type { Choice, Context } from './context.js';

function existing(path: string): string {
  const absolute = resolve(path);
  if (statSync(absolute, { throwIfNoEntry: false })?.isFile()) return absolute;
  throw new EngramConfigError('file_not_found', `there is no file at ${absolute}`, {
    remedy: 'Nothing was uploaded. A relative path starts from the working folder.',
    facts: { path: absolute },
  });
}

/** `onTyped` hears each text that goes into a field. */
export function valuesFor(
  { call, instruction, settings }: Context,
  { action, values }: Choice,
  onTyped: (text: string) => void,
): Values {
  return {
    async open() {
      const variables = variablesFor(instruction, values);
      const filled = await call.race(
        Promise.all(values.map((template) => fillForTyping(template, variables, settings.redactor))),
      );
      const texts = filled.map(({ text }) => (action === 'upload' ? existing(text) : text));
      if (action === 'fill') texts.forEach(onTyped);
      return { texts, secret: filled.some(({ secret }) => secret) };
    },
    classify: (text) => settings.redactor.add(text),
  };
}
