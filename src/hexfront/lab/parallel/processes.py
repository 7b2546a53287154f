"""Calls a function on many numbers in other processes, which can be stopped at once and may die."""

import multiprocessing
import sys
import traceback
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from hexfront import BadInput

T = TypeVar("T")
MAX_JOBS = 61  # Python's own limit for a pool on Windows


def in_processes(
    work: Callable[[int], T], numbers: Sequence[int], jobs: int
) -> Generator[tuple[int, T | None], None, None]:
    """Each number with its result, as they finish. The result is None if the work crashed."""
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPool(min(jobs, len(numbers)), initializer=_print_to_stderr, context=spawn)
    waiting, running = iter(numbers), dict[Future[T], int]()
    try:
        while True:
            # Only a few are queued at a time, because a batch may have a million games.
            for number in islice(waiting, 2 * jobs - len(running)):
                running[pool.schedule(work, [number])] = number
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), _result_of(future)
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _result_of(future: Future[T]) -> T | None:
    match error := future.exception():
        case None:
            return future.result()
        case BadInput():
            raise error
        case BrokenProcessPool():
            raise RuntimeError(
                'A worker could not start. A script must simulate under if __name__ == "__main__".'
            ) from error
        case ProcessExpired():
            return None
        case _:
            traceback.print_exception(error)
            return None


def _print_to_stderr() -> None:
    sys.stdout = sys.stderr  # what a player prints must not get into the JSON
