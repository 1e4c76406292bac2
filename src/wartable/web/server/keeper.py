"""Runs a program until this one's input is closed, which happens however Wartable ends: even when it is killed.

It is run as a script, with the program's command as its arguments.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress


def keep(command: list[str]) -> None:
    program = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def end_with_the_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        program.kill()

    threading.Thread(target=end_with_the_input, daemon=True).start()
    with suppress(KeyboardInterrupt):
        program.wait()
    program.kill()


if __name__ == "__main__":
    keep(sys.argv[1:])
