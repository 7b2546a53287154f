"""Calls a function on many numbers in other processes, which can be stopped at once and may die."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from hexfront import BadInput

T = TypeVar("T")
MAX_JOBS = 61  # the most that Windows can wait for


def cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_processes(
    work: Callable[[int], T], numbers: Sequence[int], jobs: int
) -> Generator[tuple[int, T | None], None, None]:
    """Each number with its result, as they finish. None is for a number whose process died."""
    spawn = multiprocessing.get_context("spawn")
    waiting = list(reversed(numbers))
    processes: dict[Any, Any] = {}  # by our end of the pipe
    tasks: dict[Any, int] = {}

    def start() -> None:
        ours, theirs = spawn.Pipe()
        process = spawn.Process(target=_serve, args=(theirs,))
        process.start()
        processes[ours] = process
        theirs.close()

    def end(pipe: Any) -> None:
        process = processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()

    try:
        for _ in range(min(jobs, len(waiting))):
            start()
        while waiting or tasks:
            pipe: Any = wait(list(processes))[0]
            number = tasks.pop(pipe, None)
            try:
                reply = pipe.recv()
            except (EOFError, OSError):
                if number is None:
                    raise RuntimeError(
                        'A worker could not start. A script must simulate under if __name__ == "__main__".'
                    ) from None
                end(pipe)
                if waiting:
                    start()
                yield number, None
                continue
            if isinstance(reply, BadInput):
                raise reply
            if waiting:
                tasks[pipe] = waiting.pop()
                with suppress(OSError):  # if it has just died, the next read tells
                    if number is None:
                        pipe.send(work)
                    pipe.send(tasks[pipe])
            else:
                end(pipe)
            if number is not None:
                yield number, reply
    finally:
        for pipe in list(processes):
            end(pipe)


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which ends this process
    sys.stdout = sys.stderr  # what a player prints must not get into the JSON
    with suppress(EOFError, ConnectionError):  # the parent is gone
        pipe.send("ready")
        work = pipe.recv()
        while True:
            number = pipe.recv()
            try:
                pipe.send(work(number))
            except BadInput as error:
                pipe.send(error)
