"""Scenes and views as JSON, which is small to keep and quick to compare. Each can be sent whole or short."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec import Raw
from msgspec.json import Decoder, Encoder, encode
from msgspec.structs import astuple, replace

from hexfront.hexmap.numbering import Numbering
from hexfront.server.table_messages import Moves, SceneChanges, ShortOffer, ShortView
from hexfront.view.scene import Offer, Scene, View
from hexfront.view.text import shown, shown_json, shown_text

# For each list of a scene, the hash of each item's JSON. Python's own hash of a struct takes -1 for -2.
Hashes = tuple[tuple[int, ...], ...]
NOTHING_SENT: Hashes = ((), (), (), ())

_encode_lines = Encoder().encode_lines
_decode_scene = Decoder(Scene).decode


class EncodedScene:
    """Its text keeps its tokens until it is sent."""

    def __init__(self, scene: Scene, numbering: Numbering | None) -> None:
        self.phase, self._numbering = shown_text(scene.phase, numbering), numbering
        lists = scene.pieces, scene.markers, scene.overlays, scene.panels
        self._lists = [_encode_lines(items).split(b"\n")[:-1] for items in lists]
        self.hashes: Hashes = tuple(tuple(map(hash, items)) for items in self._lists)
        self.digest = hash((self.phase, self.hashes))

    def whole(self) -> Scene:
        lists: list[Any] = [Raw(b"[%b]" % b",".join(items)) for items in self._lists]
        return Scene(self.phase, *lists)

    def for_a_frame(self) -> Scene:
        """Only what is always in view."""
        scene = _decode_scene(shown_json(self.whole(), self._numbering))
        pieces = tuple(replace(piece, facts=()) for piece in scene.pieces)
        overlays = tuple(overlay for overlay in scene.overlays if overlay.shown)
        panels = tuple(panel for panel in scene.panels if panel.pinned)
        return cast(Scene, Raw(encode(replace(scene, pieces=pieces, overlays=overlays, panels=panels))))

    def changes_from(self, before: Hashes) -> SceneChanges:
        lists: list[Any] = list(map(_changes, self._lists, self.hashes, before))
        return cast(SceneChanges, Raw(shown_json(SceneChanges(self.phase, *lists), self._numbering)))


class EncodedView:
    """One side's view of one moment. Make it from a view with tokens."""

    def __init__(self, view: View, numbering: Numbering | None) -> None:
        self.scene, self._numbering = EncodedScene(view.scene, numbering), numbering
        self._rest = replace(view, scene=cast(Scene, None))
        self.digest = hash((self.scene.digest, encode(self._rest)))

    def whole(self) -> View:
        return cast(View, Raw(shown_json(replace(self._rest, scene=self.scene.whole()), self._numbering)))

    def short(self, before: Hashes) -> ShortView:
        view, scene = self._rest, self.scene.changes_from(before)
        offers = tuple(map(_short_offer, view.offers))
        short = ShortView(view.side, view.to_move, scene, view.prompt, offers, view.can_undo, view.result)
        return cast(ShortView, Raw(shown_json(short, self._numbering)))

    def moves(self) -> Moves:
        return shown(Moves(tuple(filter(_is_plain_move, self._rest.offers))), self._numbering)


def _changes(items: Sequence[bytes], hashes: Sequence[int], before: Sequence[int]) -> Sequence[Raw | int]:
    if hashes == before:
        return list(range(len(items)))
    index = dict(zip(before, range(len(before)), strict=True))
    return [index[key] if key in index else Raw(item) for key, item in zip(hashes, items, strict=True)]


def _is_plain_move(offer: Offer) -> bool:
    return offer.kind == "move" and offer.hex is not None and offer.facing is None and offer.odds is None


def _short_offer(offer: Offer) -> ShortOffer:
    short = ShortOffer(*astuple(offer))
    return replace(short, path=(), detail="") if _is_plain_move(offer) else short
