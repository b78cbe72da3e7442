// Tells the driver at once that a gesture has arrived. A page that the gesture closes or leaves cannot be asked later.

let binding = '';

/** The driver defines a global function of this name. */
export function reportDeliveriesTo(name: string): void {
  binding = name;
}

export function reportDelivery(): void {
  (globalThis as unknown as Record<string, ((payload: string) => void) | undefined>)[binding]?.('');
}
