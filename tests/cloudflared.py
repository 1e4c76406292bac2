"""Stands in for cloudflared: a slow proxy on this computer, which ends TLS, prints rubbish, and does as it is told.

It is told in its folder's file `mode`: a status to answer everything with, or "die". It lists its requests in `asked`.
"""

import http.client
import os
import shlex
import ssl
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

CERTIFY = (
    "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost "
    "-keyout key.pem -out certificate.pem"
)
RUBBISH = (
    b"INF Thank you. See the terms (https://localhost:1/terms) and https://localhost:1\n"
    b"\xff\xfe\x00 \x1b[31mnot text\n" + b"x" * 100_000 + b"\n"
)
UNKNOWN_FOR = 4  # seconds in which the new address leads to the proxy's own error page
LAG = 0.05


class StandIn:
    """For the test's own process. Give `environment` to the table."""

    def __init__(self, folder, openssl):
        self.folder = folder
        folder.mkdir()
        subprocess.run([openssl, *CERTIFY.split()], cwd=folder, check=True, capture_output=True)
        self.environment = {
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "SSL_CERT_FILE": str(folder / "certificate.pem"),
            "no_proxy": "*",
        }
        self.tell("")

    def install(self):
        program = self.folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec {shlex.join([sys.executable, __file__, str(self.folder)])} "$@"\n')
        program.chmod(0o700)

    def tell(self, mode):
        (self.folder / "mode").write_text(mode)

    @property
    def pid(self):
        return int((self.folder / "pid").read_text())

    @property
    def asked(self):
        return (self.folder / "asked").read_text().splitlines()


def run(folder, arguments):
    assert arguments[:3] == ["tunnel", "--no-autoupdate", "--url"]
    table, started = arguments[3].removeprefix("http://"), time.monotonic()

    class Proxy(BaseHTTPRequestHandler):
        def forward(self):
            with (folder / "asked").open("a") as asked:
                print(self.path, file=asked)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            time.sleep(LAG)
            mode = "530" if time.monotonic() - started < UNKNOWN_FOR else (folder / "mode").read_text()
            with suppress(OSError):
                if mode.isdigit():
                    self.reply(int(mode), [("Content-Type", "text/html")], b"<h1>The proxy's own page</h1>")
                    return
                connection = http.client.HTTPConnection(table)
                connection.request(self.command, self.path, body, dict(self.headers))
                reply = connection.getresponse()
                self.reply(reply.status, reply.getheaders(), reply.read())

        def reply(self, status, headers, body):
            self.send_response_only(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_HEAD = do_POST = forward

    server = ThreadingHTTPServer(("127.0.0.1", 0), Proxy)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    server.socket = context.wrap_socket(server.socket, server_side=True, do_handshake_on_connect=False)
    server.handle_error = lambda *_: None
    threading.Thread(target=server.serve_forever, daemon=True).start()
    (folder / "pid").write_text(str(os.getpid()))
    os.write(2, RUBBISH)
    time.sleep(1)
    print(f"INF |  https://localhost:{server.server_port}      |", file=sys.stderr, flush=True)
    while (folder / "mode").read_text() != "die":
        time.sleep(0.05)
    sys.exit("ERR <b>lost</b> its connection")


if __name__ == "__main__":
    run(Path(sys.argv[1]), sys.argv[2:])
