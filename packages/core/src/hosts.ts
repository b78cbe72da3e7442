/** The host behind each `Engram`, `EngramPage` and `EngramMemory`. `hostOf` in `@engram/core/host` reads it. */
export const HOSTS: WeakMap<object, unknown> = new WeakMap();
