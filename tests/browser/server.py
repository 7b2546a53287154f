import subprocess
import sys
from urllib.parse import urlsplit

SERVE = """
import pathlib, sys
from hexfront.server.listen import Server
folder, port = pathlib.Path(sys.argv[1]), int(sys.argv[2])
Server(folder, "127.0.0.1", port, lambda url: print(url, flush=True), seed=1).run()
"""


class Server:
    """A server with seeded dice on a free loopback port, which it takes again after a restart."""

    def __init__(self, folder):
        self.folder = folder
        self.port = 0

    def start(self):
        command = [sys.executable, "-c", SERVE, str(self.folder), str(self.port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.url = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.url).port

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
