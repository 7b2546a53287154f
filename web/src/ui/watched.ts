import { useLayoutEffect, useReducer } from "preact/hooks";

/** An object that tells its watchers when it has changed. */
export class Watched {
  private readonly watchers = new Set<() => void>();

  watch(watcher: () => void): () => void {
    this.watchers.add(watcher);
    return () => this.watchers.delete(watcher);
  }

  protected changed(): void {
    for (const watcher of this.watchers) watcher();
  }
}

/** Draws the component again whenever the object changes. */
export function useWatched(watched: Watched): void {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => watched.watch(() => redraw()), [watched]);
}
