import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from hexfront import BadInput
from hexfront.server import listen
from tests.server.harness import FIRST, Sitting, in_the_open, seeded_game, sit_at


@contextmanager
def serve(folder):
    command = [sys.executable, "-m", "hexfront", "serve", "--port", "0", "--data", folder, "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, start_new_session=True, **pipes) as process:
        try:
            url = process.stdout.readline().split()[-1]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
                yield process, http
        finally:
            process.kill()


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a POSIX terminal does")
def test_ctrl_c_stops_the_server_quietly(tmp_path):
    with serve(tmp_path) as (process, http):
        sit_at(http, seeded_game(in_the_open), **{FIRST: "basic"})

        os.killpg(process.pid, signal.SIGINT)

        assert process.communicate(timeout=15)[1] == ""
        assert process.returncode == 0


def test_an_acknowledged_action_survives_a_kill(tmp_path):
    with serve(tmp_path) as (_, http):
        before = sit_at(http, seeded_game(in_the_open))
        before.act(before.view["offers"][0]["action"])

    with serve(tmp_path) as (_, http):
        assert Sitting(http, before.token).view == before.view


def test_a_busy_port_gets_another_unless_it_was_named(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(listen, "USUAL_PORT", port)

        with listen.open_port("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
        with pytest.raises(BadInput, match=f"Port {port} is already in use"):
            listen.open_port("127.0.0.1", port)
