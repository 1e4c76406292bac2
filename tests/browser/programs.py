import os
import shutil
import socket
import time

import pytest

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def cannot_run(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(*names, variable=""):
    """The path of the first that is installed."""
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin"])
    found = (shutil.which(name, path=path) for name in (os.environ.get(variable, ""), *names))
    return next(filter(None, found), None) or cannot_run(f"{names[0]} is not installed")


def chromium():
    return program("chromium", "chromium-browser", "google-chrome", variable="WARTABLE_CHROMIUM")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def connect_once_open(port):
    for _ in range(600):
        try:
            return socket.create_connection(("127.0.0.1", port), timeout=60)
        except ConnectionRefusedError:
            time.sleep(0.1)
    raise AssertionError(f"nothing opened port {port}")
