"""Telling a player who is away that it is their move, through Apprise. A message holds no secret."""

import asyncio
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Any
from urllib.parse import quote

from hexfront import BadInput
from hexfront.server.draft import is_wanted
from hexfront.server.messages import Settings
from hexfront.server.seating import Seat
from hexfront.server.store import Standing
from hexfront.server.table import Table

GRACE_SECONDS = 10.0  # a player who sees the move in this time is at the table
EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+")

logger = logging.getLogger("hexfront")


def check_settings(settings: Settings) -> None:
    for number, url in enumerate(settings.announce, 1):
        _service(url, f"Address {number} to announce at")
    if settings.mail:
        _service(_mail_to(settings, "player@example.org"), "The mail account")
    if settings.services:
        _require_apprise()


def check_address(settings: Settings, seat: Seat) -> None:
    if not seat.address:
        return
    url = _url_for(settings, seat)
    if url is None:
        kinds = ["an e-mail address"] * bool(settings.mail) + [f"{each}://" for each in settings.services]
        allowed = f"only {', '.join(kinds)}, with no options after a '?'" if kinds else "none"
        raise BadInput(f"The host does not allow this address for notifications. Players may give {allowed}.")
    _service(url, "The address")


def _url_for(settings: Settings, seat: Seat) -> str | None:
    if EMAIL.fullmatch(seat.address):
        return _mail_to(settings, seat.address) if settings.mail else None
    # Options can name another server, or a file on this one.
    allowed = seat.address.partition("://")[0].lower() in settings.services and "?" not in seat.address
    return seat.address if seat.address and (seat.address_by_host or allowed) else None


def _mail_to(settings: Settings, address: str) -> str:
    return f"{settings.mail}{'&' if '?' in settings.mail else '?'}to={quote(address)}"


def _require_apprise() -> None:
    if find_spec("apprise") is None:
        raise BadInput(
            'Notifications need Apprise. The host installs it with: pip install "hexfront[notify]"'
        )


def _service(url: str, what: str) -> Any:
    _require_apprise()
    import apprise

    logging.getLogger("apprise").setLevel(
        logging.CRITICAL + 1
    )  # it would log addresses, with their passwords
    service = apprise.Apprise.instantiate(url)
    if service is None:
        raise BadInput(f"{what} is not a URL that Apprise knows.")
    return service


def _send(url: str, title: str, body: str, token: str) -> None:
    try:
        service = _service(url, "An address")
        import apprise

        sent = bool(apprise.Apprise(service).notify(title=title, body=body, body_format="text"))
    except Exception:
        sent = False
    if not sent:
        logger.warning("A notification for game %s could not be sent by %s", token, url.partition(":")[0])


class Notifier:
    def __init__(self, settings: Settings, url: str) -> None:
        self.settings = settings
        self._url = url
        self._threads = ThreadPoolExecutor(4)  # its own, so that a slow service holds up nothing else
        self._pending: dict[tuple[str, str], asyncio.TimerHandle] = {}
        self._told: set[tuple[str, str]] = set()

    def on_change(self, before: Standing, table: Table) -> None:
        after = table.standing
        if after.match.mode != "online":
            return
        ended = before.match.result is None and after.match.result is not None
        for side, seat in after.seating.seats.items():
            key = (after.match.token, side)
            called = ended or (is_wanted(after, side) and not is_wanted(before, side))
            if called and (seat.address or self.settings.announce):
                if key in self._pending:
                    self._pending[key].cancel()
                self._pending[key] = asyncio.get_running_loop().call_later(
                    GRACE_SECONDS, self._tell, table, side
                )

    def on_return(self, token: str, side: str) -> None:
        """The player has been shown the table as it is now."""
        self._told.discard((token, side))
        if pending := self._pending.pop((token, side), None):
            pending.cancel()

    def close(self) -> None:
        for pending in self._pending.values():
            pending.cancel()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _tell(self, table: Table, side: str) -> None:
        standing = table.standing
        match, key = standing.match, (standing.match.token, side)
        del self._pending[key]
        if match.result is None and (key in self._told or not is_wanted(standing, side)):
            return
        self._told.add(key)
        # Names and chat are left out: a service might read them as markup, or as a call to everyone.
        who, proposal = table.game.rules.epithet(side), standing.seating.proposal
        if match.result is not None:
            news = f"The game is over. {match.result.reason}"
        elif proposal is not None and proposal.side != side:
            news = f"The {who} player is asked for a {proposal.kind}."
        else:
            news = f"It is the {who} player's move: {match.phase}."
        body = f"{news}\n{self._url}#/play/{match.token}" if self._url else news
        own = _url_for(self.settings, standing.seating.seats[side])
        for url in (*self.settings.announce, *filter(None, [own])):
            self._threads.submit(_send, url, f"hexfront: {match.title}", body, match.token)
