import subprocess
import sys
from urllib.parse import urlsplit


class Server:
    """`hexfront serve` on a free loopback port, which it takes again after a restart."""

    def __init__(self, folder):
        self.folder = folder
        self.port = 0

    def start(self):
        settings = ["--port", str(self.port), "--data", str(self.folder), "--no-browser"]
        command = [sys.executable, "-m", "hexfront", "serve", *settings]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.url = self.process.stdout.readline().split()[-1]
        self.port = urlsplit(self.url).port

    def stop(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
