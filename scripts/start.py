"""Sets up what is missing, and opens the table. Its arguments are those of `wartable serve`."""

import os
import signal
import sqlite3
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036, as `make run` takes whichever Python it finds
    sys.exit("Wartable needs Python 3.11 or later. Get it from https://www.python.org/downloads/")

from set_up import FOLDER, Environment


def main() -> None:
    environment = Environment()
    try:
        environment.set_up()
    except KeyboardInterrupt:
        sys.exit("\nThe set-up was stopped. Start Wartable again to finish it.")
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"Wartable cannot set itself up in {FOLDER} ({error}).\nMove it to a folder of your own, with room.")
    print("Opening the table.", flush=True)
    command = [environment.python, "-m", "wartable", "serve", *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)
    table = subprocess.Popen(command)  # Windows cannot put one program in another's place
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the table's to handle
    sys.exit(table.wait())


if __name__ == "__main__":
    main()
