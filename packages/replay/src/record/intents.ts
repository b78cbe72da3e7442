import { fill, placeholder, placeholdersIn, plainText, type Variables } from '@engram/base';
import { templated } from '@engram/protocol/stored';
import { MIN_DISTINCTIVE_LENGTH } from '../trace/values.js';

/** The intent as its task's trace needs it: with the task's variables as placeholders, and with no others. */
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
