// Steps and checkboxes that follow a boolean, or whether a variable is blank.
import type { Variable, Variables } from '@engram/base';

/** The variable `is` true or has a value, or it is not. */
export interface Condition {
  name: string;
  is: boolean;
}

/** A command line gives one as text. */
export function isBoolean(variable: Variable | undefined): boolean {
  return typeof variable === 'boolean' || variable === 'true' || variable === 'false';
}

export function isOn(variables: Variables, name: string): boolean {
  const value = Object.hasOwn(variables, name) ? variables[name] : '';
  return value !== '' && value !== false && value !== 'false';
}

export function holds({ name, is }: Condition, variables: Variables): boolean {
  return isOn(variables, name) === is;
}

/** Each of the conditions may be the one that counts, so there is no answer unless they agree. */
export function verdictOf(conditions: Condition[], variables: Variables): boolean | undefined {
  const verdicts = new Set(conditions.map((condition) => holds(condition, variables)));
  return verdicts.size === 1 ? verdicts.has(true) : undefined;
}

export function conditionsInWords(conditions: Condition[]): string {
  return conditions.map(({ name, is }) => `"${name}" is ${is ? 'set' : 'not set'}`).join(' and ');
}
