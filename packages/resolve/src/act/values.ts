// A step's arguments, opened at the moment that they are needed.
import { existingFile, fillForTyping } from '@engram/base';
import type { Values } from '@engram/dom';
import { variablesFor } from '../instruction.js';
import type { Choice, Context } from './context.js';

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
      const texts = filled.map(({ text }) => (action === 'upload' ? existingFile(text) : text));
      if (action === 'fill') texts.forEach(onTyped);
      return { texts, secret: filled.some(({ secret }) => secret) };
    },
    classify: (text) => settings.redactor.add(text),
  };
}
