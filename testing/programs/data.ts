// Made-up records and values. Each run of a case has new ones.
import type { Random } from '../mutations/random.mjs';

export interface Customer {
  name: string;
  code: string;
  phone: string;
  fax: string;
  since: string;
  stock: number;
  log: string;
}

const SYLLABLES = 'ba del fen gor hal jun kir lom mer nus pol quin ros sut tav ulm vek wil yor zan'.split(' ');

export function word(random: Random): string {
  return random.some(SYLLABLES, 3, 3).join('');
}

export function title(random: Random): string {
  return [word(random), word(random)].map((each) => each.replace(/./, (first) => first.toUpperCase())).join(' ');
}

/** In 2031, as `2031-05-17`. */
export function date(random: Random): string {
  return new Date(Date.UTC(2031, random.between(0, 11), random.between(1, 28))).toISOString().slice(0, 10);
}

export function customers(random: Random, count: number): Customer[] {
  const number = (): string => `555-${random.between(1000, 9999)}`;
  return Array.from({ length: count }, (_, at) => ({
    name: title(random),
    code: `KD-${random.between(100, 999)}${at}`,
    phone: number(),
    fax: number(),
    since: date(random),
    stock: random.between(10, 900),
    log: `${title(random)} called.`,
  }));
}
