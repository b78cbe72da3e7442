/** Routes each call of a method through `hook`. A proxy keeps the method's name and source as they were. */
export function intercept<Self>(
  owner: object | undefined,
  name: string,
  hook: (proceed: () => unknown, args: unknown[], self: Self) => unknown,
): void {
  const methods = owner as Record<string, (...args: unknown[]) => unknown> | undefined;
  const original = methods?.[name];
  if (!methods || typeof original !== 'function') return;
  const { apply } = Reflect;
  methods[name] = new Proxy(original, {
    apply: (inner, self, args) => hook(() => apply(inner, self, args), args, self),
  });
}
