import os
import re
import subprocess
import sys

import httpx

KEY = "the-gms-own-key"


class Server:
    """`wartable serve` in a process of its own, on loopback."""

    def __init__(self, data, *flags, launcher=(), environment=None):
        self.data = data
        self.flags = flags
        self.launcher = launcher
        self.environment = environment or {}
        self.port = 0

    def start(self):
        command = ["-m", "wartable", "serve", "--no-browser", "--port", str(self.port), "--data", str(self.data)]
        environment = {**os.environ, **self.environment, "WARTABLE_KEY": KEY}
        command = [*self.launcher, sys.executable, *command, *self.flags]
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        self.link, self.url, port = re.search(r"((http://[\d.]+:(\d+))/\S+)", self.process.stdout.readline()).groups()
        self.port = int(port)
        self.api = httpx.Client(
            base_url=self.url, headers={"Authorization": f"Bearer {KEY}"}, timeout=60, trust_env=False
        )

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
