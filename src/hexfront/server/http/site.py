"""The names and the address under which this server is reached."""

import contextlib
import ipaddress
import socket
from collections.abc import Sequence
from urllib.parse import urlsplit

from hexfront import BadInput
from hexfront.errors import quoted

USUAL_PORTS = {"http": 80, "https": 443}


def is_loopback(name: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(name).is_loopback
    return name.lower() == "localhost"


def host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""


def name_on_the_network() -> str:
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


class Site:
    """`host` is the address listened on, `url` the one that players use, and `names` any other host names."""

    def __init__(self, host: str, url: str = "", names: Sequence[str] = ()) -> None:
        self.url = self.origin = self.prefix = ""
        machine = socket.gethostname().lower()
        self._names = {"localhost", host.lower(), machine, name_on_the_network()}
        for name in names:
            if "/" in name or "*" in name or not host_name(name):
                raise BadInput(f"--allow-host takes one name such as den.example.org, not {quoted(name)}.")
            self._names.add(host_name(name))
        if url:
            self._take_url(url)

    def answers_to(self, header: str) -> bool:
        """An unknown host name may be a DNS rebinding attack. An IP address cannot be one."""
        name = host_name(header)
        try:
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False

    def _take_url(self, url: str) -> None:
        bad = BadInput(f"--url takes an address such as https://example.org/hexfront/, not {quoted(url)}.")
        try:
            parts = urlsplit(url)
            port, name = parts.port, (parts.hostname or "").encode("idna").decode()
        except ValueError:
            raise bad from None
        if parts.scheme not in USUAL_PORTS or not name or parts.query or parts.fragment or parts.username:
            raise bad
        self._names.add(name)
        suffix = "" if port in (None, USUAL_PORTS[parts.scheme]) else f":{port}"
        self.origin = f"{parts.scheme}://{f'[{name}]' if ':' in name else name}{suffix}"
        self.prefix = parts.path.rstrip("/")
        self.url = f"{self.origin}{self.prefix}/"
