/** Preferences that this browser remembers. A browser that refuses storage just forgets them. */

export function recall<Value>(name: string, fallback: Value): Value {
  try {
    return JSON.parse(localStorage.getItem(`hexfront.${name}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name: string, value: unknown): void {
  try {
    localStorage.setItem(`hexfront.${name}`, JSON.stringify(value));
  } catch {}
}
