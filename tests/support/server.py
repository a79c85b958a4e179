"""A real `tablehand serve` on loopback."""

import json
import subprocess
import sys
from pathlib import Path

import httpx
from websockets.sync.client import connect

LAUNCHER = Path(__file__).with_name("launcher.py")


class Server:
    def __init__(self, database, log, *arguments, seeded=False, flushing=True, host="127.0.0.1"):
        """`launcher.py` says what `seeded` and `flushing` change."""
        self.host = host
        changes = ["--seeded"] * seeded + ["--unflushed"] * (not flushing)
        self.program = ["-P", LAUNCHER, *changes] if changes else ["-m", "tablehand"]
        self.database, self.log, self.arguments, self.port = str(database), log, arguments, 0
        self.start()

    def start(self):
        """After a kill, it comes back on the same port."""
        command = [sys.executable, *self.program, "serve", "--db", self.database, "--json"]
        command += ["--host", self.host, "--port", str(self.port), *self.arguments]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log)
        ready = json.loads(self.process.stdout.readline() or "{}")
        assert "url" in ready, self.log.read_text()
        self.url, self.token = ready["url"], ready["gm_token"]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers["Accept-Encoding"] = "identity"  # Compression is left to the browser tests.
        # It speaks no TLS, and loading the certificates would take longer than the request.
        options = {"trust_env": False, "timeout": 30, "verify": False}
        return httpx.Client(base_url=self.url, headers=headers, **options)

    def socket(self, path, **options):
        return connect(self.url.replace("http", "ws") + path, proxy=None, **options)

    def run(self, campaign, *lines):
        """Play lines as the GM, each of which must be carried out. Gives the last reply."""
        with self.client(self.token) as gm:
            for line in lines:
                reply = gm.post(f"/api/campaigns/{campaign}/commands", json={"line": line}).json()
                assert reply["ok"], f"{line}: {reply}"
        return reply
