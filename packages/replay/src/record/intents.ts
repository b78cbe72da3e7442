import { fill, placeholder, placeholdersIn, plainText, type Variables } from '@engram/base';
import { templated } from '@engram/protocol/stored';
import { MIN_DISTINCTIVE_LENGTH } from '../trace/values.js';

/** An extraction's intent for a trace: the task's variables become placeholders, and the call's `own` are filled in. */
export function intentTemplate(task: Variables, intent: string, own: Variables): string {
  const values = new Map(
    Object.keys(task).flatMap((name) => {
      const value = plainText(task[name]) ?? '';
      return value.length >= MIN_DISTINCTIVE_LENGTH ? [[name, value] as const] : [];
    }),
  );
  const part = (stretch: string): string => {
    const [name] = placeholdersIn(stretch);
    if (name === undefined) return templated(fill(stretch, placeholder), values).text;
    const value = plainText(own[name]);
    return value === undefined || value === plainText(task[name]) ? stretch : templated(value, values).text;
  };
  return intent
    .split(/((?<!\{\{)\{\{[^{}]+\}\})/)
    .map(part)
    .join('');
}
