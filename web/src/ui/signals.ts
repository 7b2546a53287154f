import { signal } from "@preact/signals";

/**
 * Stores each field of an object in a signal. A component or an effect that reads a field runs again when the
 * field is assigned. Call it last in the constructor, and replace a list or a map instead of changing it.
 */
export function fieldsAsSignals(object: object): void {
  for (const [name, initial] of Object.entries(object)) {
    const field = signal(initial);
    Object.defineProperty(object, name, {
      get: () => field.value,
      set(value) {
        field.value = value;
      },
    });
  }
}
