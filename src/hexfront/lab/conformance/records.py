"""Undo, saves and replays give back exactly what was played."""

import os
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from hexfront import Game
from hexfront.lab.conformance.probe import Probe, require, require_same, undone
from hexfront.lab.conformance.replay import fingerprint
from hexfront.record.journal import Snapshot, plain, snapshot_of
from hexfront.record.saves import dumps, loads
from hexfront.record.verify import verify
from hexfront.view.scene import Scene
from hexfront.view.text import shown

_ACTIONS_PLAYED_ON = 12


def check_undo(before: Game, game: Game, side: str, last_side: str | None) -> None:
    """`side` has just acted, which led from `before` to `game`. `last_side` acted before that."""
    had_secrets = before.has_secrets and not game.has_secrets
    learned = game.world.dice != before.world.dice or game.world.revealed or had_secrets
    back = undone(game, side)
    if back is None:
        require(learned, "Undo is refused, though nothing was rolled or revealed")
        return
    require(not learned, "Undo crosses a roll or a reveal")
    require(back.world is before.world, "Undo leads to another state")
    if last_side not in (None, side):
        require(undone(back) is None, "Undo crosses the other side's choice")
        require(undone(game, last_side) is None, "A side can undo the other's action")


def check_untouched(game: Game, snapshot: Snapshot) -> None:
    """Undo and copies return to this very world, so nothing done since may have altered it."""
    require_same(
        plain(snapshot), plain(snapshot_of(game.world)), "An earlier state changed, so undo is wrong"
    )


def check_save(game: Game, probe: Probe) -> None:
    live, resumed = game.copy(), loads(dumps(game))
    for viewer in (*game.sides, None):
        require_same(live.view(viewer), resumed.view(viewer), "A resumed game looks different")
        require(live.log(viewer) == resumed.log(viewer), "A resumed game has another log")
    require_same(_undo_trail(live), _undo_trail(resumed), "A resumed game undoes differently")
    if played := len(game.history()):
        viewer = probe.random.choice((*game.sides, None))
        _check_frame(resumed, viewer, played - 1, game.scene(viewer))
    for _ in range(_ACTIONS_PLAYED_ON):
        require_same(_moment(live), _moment(resumed), "A resumed game plays on differently")
        if live.result is None:
            action = probe.random.choice(live.legal_actions())
            live.apply(action)
            resumed.apply(action)
    probe.checks["saves"] += 1


def _moment(game: Game) -> dict[str, Any]:
    legal = {side: game.legal_actions(side) for side in game.sides}
    return {"to move": game.to_move, "legal": legal, **plain(snapshot_of(game.world))}


def _undo_trail(game: Game) -> list[dict[str, Any]]:
    trail = []
    while (earlier := undone(game)) is not None:
        trail.append(_moment(game := earlier))
    return trail


def check_frames(game: Game, scenes: Mapping[int, Scene], probe: Probe) -> None:
    """`scenes` are the live ones of this finished game, with nothing hidden, by the number of their entry."""
    for number, scene in scenes.items():
        _check_frame(game, None, number, shown(scene, game.pack.numbering))
    probe.checks["frames"] += len(scenes)


def _check_frame(game: Game, viewer: str | None, number: int, live: Scene) -> None:
    _, frame = next(game.frames(viewer, number))
    require_same(plain(live), plain(frame), f"The replay's frame {number + 1} is not the live scene")


def check_replay(game: Game, probe: Probe) -> None:
    """The game verifies, and plays the same in a new process that orders its sets another way."""
    save = dumps(game)
    verdict = verify(loads(save))
    require(verdict.ok, f"The game does not verify: {verdict.message}")
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-c", f"from {fingerprint.__module__} import main; main()"],
        input=save,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        check=False,
    )
    complaint = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    require(child.returncode == 0, f"The replay fails in a fresh process: {complaint}")
    require_same(fingerprint(game), child.stdout.decode().split(), "The replay differs in a fresh process")
    probe.checks["replays in a fresh process"] += 1
