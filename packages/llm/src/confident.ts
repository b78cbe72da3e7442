/** The candidates at or over the floor, best first. Equals keep their order. */
export function confident<C extends { confidence: number }>(candidates: C[], floor: number): C[] {
  return candidates.filter(({ confidence }) => confidence >= floor).sort((a, b) => b.confidence - a.confidence);
}
