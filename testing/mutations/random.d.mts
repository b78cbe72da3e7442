export interface Random {
  /** Both ends included. */
  between(low: number, high: number): number;
  chance(odds: number): boolean;
  pick<T>(items: readonly T[]): T;
  shuffle<T>(items: readonly T[]): T[];
  some<T>(items: readonly T[], low: number, high: number): T[];
  insert<T>(items: T[], item: T): void;
}

export function token(...parts: unknown[]): string;
export function randomFrom(...seed: unknown[]): Random;
