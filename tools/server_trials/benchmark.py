"""The server's benchmark, for Linux: `python -m tools.server_trials.benchmark [live] [stored] [late]`."""

import argparse
import asyncio
import gc
import os
import re
import sqlite3
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import count, cycle, islice, takewhile
from pathlib import Path
from random import Random
from statistics import mean, median, quantiles

import hexfront
from hexfront import Game
from hexfront.ai.autoplay import bots_for, play_actions
from hexfront.engine.registry import all_rules
from hexfront.record.journal import Entry
from hexfront.server.matches import create_match
from hexfront.server.storage import store
from hexfront.server.storage.seating import new_secret
from tools.server_trials.client import Line, Seat
from tools.server_trials.process import server_on

ACTIONS_TIMED = 200
WARM_UP_SECONDS = 10  # in which games join one by one, and the workers start
Stocked = tuple[str, dict[str, str]]  # a token, and the secret of each side that a person plays


@cache
def whole_game(title: str) -> list[Game]:
    """Each moment of a game of `basic` against itself."""
    game = hexfront.new_game(title, seed=1)
    moments = [game.copy()]
    for _ in play_actions(game, bots_for(game, "basic")):
        moments.append(game.copy())
    return moments


def script(title: str, moment: int) -> list[Entry]:
    return whole_game(title)[-1].history()[moment:]


def stock(folder: Path, games: Sequence[tuple[Game, bool]]) -> list[Stocked]:
    """Store each game, as one against the computer or as an online one that both have joined."""
    stocked = []

    def write(db: sqlite3.Connection) -> None:
        for game, computer in games:
            first, second = game.sides
            if computer:
                info, talk = create_match.at_one_screen(game, {first: "human", second: "basic"})
            else:
                info, talk = create_match.with_separate_seats(game, "online", first, "")
                info.seating.seats[second].secret = new_secret()
            store.add(info, game, talk)(db)
            seats = info.seating.seats
            stocked.append((info.match.token, {s: seats[s].secret for s in seats if seats[s].secret}))

    with closing(store.Store(folder)) as stored:
        stored.write_now(write)
    return stocked


class Match:
    """People at one match. Between their actions they keep a request open, as the table does."""

    def __init__(self, port: int, stocked: Stocked, entries: Sequence[Entry], seed: int = 0) -> None:
        token, secrets = stocked
        self.seats = {side: Seat(port, token, secret) for side, secret in secrets.items()}
        self.replies: list[float] = []
        self.deliveries: list[float] = []
        self._entries, self._random = iter(entries), Random(seed)
        self._listening: dict[str, asyncio.Task[None]] = {}
        self._sent = 0.0
        self.actions = 0

    async def open(self) -> None:
        for side, seat in self.seats.items():
            await seat.poll()
            self._listening[side] = asyncio.create_task(self._listen(side))

    async def move(self, due: float) -> None:
        """Timed from when it was due, so that a slow reply counts against the next action too."""
        side, action = self._next()
        if action is None:
            return
        await self._listening[side]
        self._sent = due
        await self.seats[side].act(action)
        self.actions += 1
        self.replies.append(time.perf_counter() - due)
        self._listening[side] = asyncio.create_task(self._listen(side))

    def close(self) -> None:
        for task in self._listening.values():
            task.cancel()
        for seat in self.seats.values():
            seat.close()

    def _next(self) -> tuple[str, str | None]:
        if len(self.seats) > 1:
            entry = next(self._entries)
            return entry.side, entry.action
        [(side, seat)] = self.seats.items()
        if seat.state.view.to_move != side:
            return side, None
        offers = [offer for offer in seat.state.view.offers if not offer.action.startswith("undo")]
        usual = [offer for offer in offers if offer.primary and self._random.random() < 0.2]
        return side, self._random.choice(usual or offers).action

    async def _listen(self, side: str) -> None:
        seat = self.seats[side]
        while seat.state.view.to_move not in (side, None):
            cursor = seat.state.cursor
            await seat.poll()
            if len(self.seats) > 1 and seat.state.cursor != cursor:
                self.deliveries.append(time.perf_counter() - self._sent)
        if len(self.seats) > 1:
            seat.poll_idly()


def megabytes(pid: int) -> float:
    """Resident memory of a process and its workers."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    own = re.search(r"VmRSS:\s*(\d+)", status)
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text(encoding="utf-8").split()
    return (int(own[1]) * 1024 / 1e6 if own else 0) + sum(megabytes(int(child)) for child in children)


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def spread(seconds: Sequence[float]) -> str:
    cuts = quantiles(seconds, n=100)
    return f"median {cuts[49] * 1000:.0f} ms, 95th {cuts[94] * 1000:.0f} ms, 99th {cuts[98] * 1000:.0f} ms"


async def live(folder: Path, games: int, seconds: int) -> None:
    """The titles in equal shares, each game from a random moment. One in ten is against the computer."""
    random, titles = Random(1), list(islice(cycle(all_rules()), games))
    moments = [random.randrange(len(whole_game(title)) - seconds - WARM_UP_SECONDS - 1) for title in titles]
    starts = [
        (whole_game(t)[m], n < games // 10) for n, (t, m) in enumerate(zip(titles, moments, strict=True))
    ]
    stocked = stock(folder, starts)
    scripts = [script(title, moment) for title, moment in zip(titles, moments, strict=True)]
    with server_on(folder) as (process, port, _):
        matches = [Match(port, each, scripts[n], n) for n, each in enumerate(stocked)]
        for match in matches:
            await match.open()

        async def play(match: Match, first: float) -> None:
            for due in takewhile(lambda due: due < began + seconds, count(first)):
                await asyncio.sleep(due - time.perf_counter())
                await match.move(due)
                if due < began:
                    match.replies, match.deliveries = [], []

        began = time.perf_counter() + WARM_UP_SECONDS
        playing = asyncio.gather(*(play(m, began - random.uniform(1, WARM_UP_SECONDS)) for m in matches))
        await asyncio.sleep(WARM_UP_SECONDS)
        cpu, own_cpu, peak = cpu_seconds(process.pid), time.process_time(), 0.0
        warm_up_actions = sum(match.actions for match in matches)
        while not (await asyncio.wait([playing], timeout=1))[0]:
            peak = max(peak, megabytes(process.pid))
        playing.result()
        took, cpu = time.perf_counter() - began, cpu_seconds(process.pid) - cpu
        own_cpu = time.process_time() - own_cpu
        for match in matches:
            match.close()
    replies = [each for match in matches for each in match.replies]
    print(f"{games} live games, {mean(moments):,.0f} actions old on average, for {took:.0f} s")
    print(f"  reply to each of {len(replies):,} actions: {spread(replies)}")
    print(f"  until the opponent has it: {spread([each for m in matches for each in m.deliveries])}")
    print(
        f"  memory with workers, at most {peak:.0f} MB; the server's process used {cpu / took:.0%} of a core"
    )
    actions = sum(match.actions for match in matches) - warm_up_actions
    server, clients = (used * 1000 / actions for used in (cpu, own_cpu))
    print(f"  processor time for each action: the server {server:.1f} ms, the clients {clients:.1f} ms")


async def stored(folder: Path) -> None:
    """Games that are 20 actions old, so that 10,000 fit in a small disk."""
    young, counts = [(whole_game(title)[20], False) for title in all_rules()], (100, 10_000)
    starts: dict[int, list[float]] = {size: [] for size in counts}
    lists: dict[int, list[float]] = {size: [] for size in counts}
    for size in counts:
        stock(folder / str(size), list(islice(cycle(young), size)))
    for size in counts * 5:
        began = time.perf_counter()
        with (
            server_on(folder / str(size)) as (_, port, key),
            closing(Line(port, f"Hexfront-Key: {key}")) as line,
        ):
            await line.ask("/health")
            starts[size].append(time.perf_counter() - began)
            for _number in range(20):
                began = time.perf_counter()
                await line.ask("/api/matches")
                lists[size].append(time.perf_counter() - began)
    for size in counts:
        start, listing = median(starts[size]), median(lists[size]) * 1000
        print(f"{size:,} stored games: start-up {start:.2f} s, games list {listing:.1f} ms")


async def late(folder: Path) -> None:
    """The first and the last actions of a whole online game, in turns, so that other load hits both alike."""
    for title in all_rules():
        moments = whole_game(title)
        firsts = (0, len(moments) - ACTIONS_TIMED - 2)
        stocked = stock(folder, [(moments[first], False) for first in firsts])
        with server_on(folder) as (_, port, _):
            pair = [
                Match(port, each, script(title, first)) for each, first in zip(stocked, firsts, strict=True)
            ]
            for match in pair:
                await match.open()
            for match in pair * ACTIONS_TIMED:
                await asyncio.sleep(0.02)
                await match.move(time.perf_counter())
            for match in pair:
                match.close()
        early, last = (mean(match.replies) * 1000 for match in pair)
        print(f"{title}, {len(moments) - 1:,} actions: early {early:.1f} ms, late {last:.1f} ms")


def main() -> None:
    gc.disable()  # a pause of the client would count against the server
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["live", "stored", "late"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=60)
    arguments = parser.parse_args()
    if strange := set(arguments.parts) - {"live", "stored", "late"}:
        parser.error(f"there is no part {min(strange)!r}")
    for part in arguments.parts:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            if part == "live":
                asyncio.run(live(folder, arguments.games, arguments.seconds))
            else:
                asyncio.run(stored(folder) if part == "stored" else late(folder))
        print(f"  load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores", flush=True)


if __name__ == "__main__":
    main()
