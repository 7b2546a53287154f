import { useLayoutEffect, useRef } from "preact/hooks";

/** Binds keys, named as "Escape" or "Ctrl+z", except where the focused control has its own use for them. */
export function useKeys(bindings: Record<string, (() => void) | undefined>): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const name = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toLowerCase()}` : event.key;
      const run = latest.current[name];
      if (!run || event.altKey || event.defaultPrevented || belongsToControl(event)) return;
      event.preventDefault();
      if (!(event.repeat && name === "Enter")) run();
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, []);
}

function belongsToControl({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog, input[type=text], [popover]")) return true;
  if (key === "Enter" || key === " ") return target.matches("a, button, summary, select, input");
  return key.startsWith("Arrow") && target.matches("select, input, .drawer, .drawer *");
}

/** After a mouse click, lets go of the control, so that Enter still means the usual way on. */
export function releaseFocus(event: MouseEvent): void {
  const focused = document.activeElement;
  if (event.detail > 0 && focused instanceof HTMLElement && focused.matches("a, button, summary"))
    focused.blur();
}
