/** Issues refs. A reader's tabs share one, so that a ref from one tab never means anything in another. */
export class Refs {
  #count = 0;

  next(): string {
    return `e${++this.#count}`;
  }
}
