"""Private instances of PostgreSQL, Redis and nginx.

`python -m tests.hosted.services COMMAND...` runs a command with TEST_DATABASE_URL set.
"""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.backends import program
from tests.prival.ports import eventually, free_port

DEPLOY = Path(__file__).resolve().parents[2] / "deploy"


class Service:
    stop_signal = signal.SIGTERM
    options = {}

    def __init__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="prival-service-")), free_port()

    def is_ready(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        with (self.folder / "output").open("ab") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, cwd=self.folder, **self.options)
        eventually(lambda: self.process.poll() is not None or self.is_ready())
        assert self.process.poll() is None, (self.folder / "output").read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop()
        shutil.rmtree(self.folder)


class PostgreSQL(Service):
    stop_signal = signal.SIGINT

    def __init__(self):
        super().__init__()
        if os.geteuid() == 0:  # it refuses to run as root
            self.options = {"user": "postgres"}
            shutil.chown(self.folder, "postgres")
        setup = [program("initdb"), "--no-sync", "-U", "prival", "-A", "trust", "-E", "UTF8", "--no-locale", "data"]
        subprocess.run(setup, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **self.options)
        self.address = ["-h", "127.0.0.1", "-p", str(self.port)]
        self.command = [program("postgres"), "-D", "data", "-F", "-k", "", *self.address]

    def is_ready(self):
        return subprocess.call([program("pg_isready"), "--quiet", *self.address]) == 0

    def new_database(self, name):
        subprocess.run([program("createdb"), "-U", "prival", *self.address, name], check=True)
        return f"postgresql://prival@127.0.0.1:{self.port}/{name}"


class Redis(Service):
    def __init__(self):
        super().__init__()
        self.command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.url = f"redis://127.0.0.1:{self.port}/0"


class Nginx(Service):
    """The shipped configuration, with only its ports, name and paths changed."""

    def __init__(self, upstream_ports):
        super().__init__()
        self.url, self.plain_port = f"https://localhost:{self.port}", free_port()
        self.folder.chmod(0o755)
        certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run(["openssl", *certificate.split(), *files], cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        site = (DEPLOY / "nginx.conf").read_text()
        for shipped, here in {
            "127.0.0.1:8001 ": f"127.0.0.1:{upstream_ports[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{upstream_ports[1]} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
            "/etc/letsencrypt/live/prival.example.org": str(self.folder),
            "/var/log/nginx": str(self.folder),
            "/var/www/html": str(self.folder / "webroot"),
            "prival.example.org": "localhost",
        }.items():
            assert shipped in site
            site = site.replace(shipped, here)
        (self.folder / "nginx.conf").write_text(f"daemon off; pid nginx.pid; events {{}} http {{\n{site}}}\n")
        self.command = [
            shutil.which("nginx") or "/usr/sbin/nginx",
            "-p",
            self.folder,
            "-c",
            "nginx.conf",
            "-e",
            "stderr",
        ]

    @property
    def logs(self):
        return "".join(path.read_text() for path in (*self.folder.glob("*.log"), self.folder / "output"))


if __name__ == "__main__":
    with PostgreSQL() as postgresql:
        sys.exit(
            subprocess.call(sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": postgresql.new_database("prival")})
        )
