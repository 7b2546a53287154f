"""Calls a function on many numbers on a Dask cluster."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any, TypeVar
from uuid import uuid4

from hexfront.errors import BadInput, quoted
from hexfront.lab.extras import extra

T = TypeVar("T")
CONNECT_SECONDS = 10
IN_FLIGHT = 1000  # so that a batch of a million games does not overload the scheduler


def on_cluster(
    work: Callable[[int], T], numbers: Sequence[int], address: str
) -> Generator[tuple[int, T | None], None, None]:
    """Each number with its result, as they finish. Dask hands a lost worker's tasks to the others.

    None is for a number that kept killing its workers.
    """
    dask = extra("distributed", "cluster", "--scheduler")
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    with closing(client):
        # The work holds a whole pack, so it is sent once. As a task, it is made again if its worker is lost.
        batch, waiting = uuid4().hex, iter(numbers)
        shared = client.submit(_first, [work], key=f"hexfront-work-{batch}")
        running: dict[Any, int] = {}
        finished = dask.as_completed(loop=client.loop)

        def submit(count: int) -> None:
            for number in islice(waiting, count):
                future = client.submit(_call, shared, number, key=(f"hexfront-game-{batch}", number))
                running[future] = number
                finished.add(future)

        submit(IN_FLIGHT)
        for future in finished:
            number = running.pop(future)
            try:
                result = future.result()
            except dask.KilledWorker:
                result = None
            except BadInput as error:
                raise BadInput(f"On a worker of the cluster: {error}") from None
            except Exception as error:
                raise BadInput(
                    f"The cluster at {quoted(address)} failed: {type(error).__name__}: {error}. "
                    "It must stay up, with this version of hexfront on its scheduler and workers."
                ) from None
            future.release()
            submit(1)
            yield number, result


def _first(works: list[Callable[[int], T]]) -> Callable[[int], T]:
    return works[0]


def _call(work: Callable[[int], T], number: int) -> T:
    return work(number)
