import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  title: string;
  accept: string;
  onAccept(): void;
  onCancel(): void;
  children: ComponentChildren;
}

/** A question that must be answered before anything else is done. Enter accepts, and Escape cancels. */
export function Dialog({ title, accept, onAccept, onCancel, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} onClose={onCancel} aria-label={title}>
      <h2>{title}</h2>
      {children}
      <div class="buttons">
        <button type="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="button" class="primary" autofocus onClick={onAccept}>
          {accept}
        </button>
      </div>
    </dialog>
  );
}
