import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { type Cursor, useCursor } from "../../map/useCursor";
import type { Playback } from "../../session/playback";
import { useKeys } from "../../ui/keys";
import type { Pointer } from "./usePointer";

/** The cursor on the map, and where the focus goes as it opens and closes lists. */
export function useKeyboard(
  playback: Playback,
  pointer: Pointer,
  area: RefObject<HTMLElement | null>,
  wanted: boolean,
): Cursor {
  const { hexMap, camera } = playback;
  const { hovered, pinned, fan, handlers } = pointer;
  const cursor = useCursor(hexMap, camera, handlers, wanted);
  const focusMap = () =>
    area.current
      ?.querySelector<HTMLElement>(".viewport")
      ?.focus({ preventScroll: true, focusVisible: true } as FocusOptions);
  useKeys({ m: focusMap });
  useLayoutEffect(() => {
    const cell = hexMap.cell(playback.visited?.hex ?? "");
    if (!cell) return;
    if (camera.distant) camera.closeIn([cell.at]);
    // After any dialog has closed, and handed the focus back.
    setTimeout(() => {
      focusMap();
      cursor.goTo(cell, playback.visited?.piece);
    });
  }, [playback.visited]);
  // A list that the keyboard opened takes the focus, and hands it back.
  const listOpen = (pinned?.byKeys ?? false) || (fan.clicked && (hovered?.byKeys ?? false));
  const [keysInList, setKeysInList] = useState(false);
  useLayoutEffect(() => {
    const first = area.current?.querySelector<HTMLElement>(
      ".pinned .chooser button, .fan button[data-action]",
    );
    if (listOpen && first) first.focus();
    else if (keysInList && !first) focusMap();
    setKeysInList(Boolean(first) && (listOpen || keysInList));
  }, [listOpen, pinned, fan.clicked]);
  return cursor;
}
