"""`prival` as a real process, and a browser's share of HTTP."""

import http.client
import os
import re
import socket
import subprocess
import sys
from dataclasses import dataclass
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from websockets.sync.client import connect

from campaigns.models import new_uid
from tests.prival.ports import PATIENCE, eventually, free_port
from tests.support.table import form_data, html

ROOT = Path(__file__).resolve().parents[2]
PRIVAL = [sys.executable, "-m", "prival"]


def environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    return inherited | {name: str(value) for name, value in variables.items()}


def run(*arguments, command=PRIVAL, timeout=PATIENCE, **variables):
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=environment(**variables),
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )


class Serving:
    """Starts at once; entering it waits until it answers, and leaving stops it."""

    def __init__(self, data, *flags, command=PRIVAL, verb=("serve",), cwd=ROOT, port=None, **variables):
        self.data, self.port = Path(data), port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.data.with_name(f"{new_uid()}.log")
        with self.log.open("wb") as log:
            arguments = [*command, *verb, "--data", str(data), "--port", str(self.port), *flags]
            self.process = subprocess.Popen(arguments, env=environment(**variables), cwd=cwd, stdout=log, stderr=log)

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def __enter__(self):
        try:
            eventually(lambda: "Prival is running" in self.output or self.process.poll() is not None)
            assert self.process.poll() is None, self.output
            Visitor(self.url).get("/healthz")  # by its answer, all of the greeting is printed
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.wait(PATIENCE)

    @property
    def host_link(self):
        return re.search(r"/link/\S+", self.output)[0]

    @property
    def demo_links(self):
        lines = re.findall(r"^(\w+) (\w+) http\S+(/demo/\S+)$", self.output, re.MULTILINE)
        return {(system, seat): path for system, seat, path in lines}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    content: bytes
    path: str

    @property
    def text(self):
        return self.content.decode()


class Visitor:
    """Keeps cookies and follows redirects. `via` is where it connects, if that is not the address in its bar."""

    def __init__(self, url, *, via=None, tls=None, **headers):
        self.url, self.via, self.tls = url, via or url, tls
        self.cookies = SimpleCookie()
        self.extra = {name.replace("_", "-"): value for name, value in headers.items()}

    @property
    def headers(self):
        cookies = "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())
        token = self.cookies["csrftoken"].value if "csrftoken" in self.cookies else ""
        return {"Host": urlsplit(self.url).netloc, "Cookie": cookies, "X-CSRFToken": token} | self.extra

    def connection(self):
        address = urlsplit(self.via).netloc
        if self.tls:
            return http.client.HTTPSConnection(address, timeout=PATIENCE, context=self.tls)
        return http.client.HTTPConnection(address, timeout=PATIENCE)

    def request(self, method, path, body=None, headers=None):
        connection = self.connection()
        try:
            connection.request(method, path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            reply = Reply(response.status, response.headers, response.read(), path)
        finally:
            connection.close()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return self.get(reply.headers["Location"]) if reply.status == 302 else reply

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, htmx=False, **data):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "Origin": self.url}
        return self.request("POST", path, urlencode(data, doseq=True), headers | {"HX-Request": str(htmx).lower()})

    def submit(self, path, **data):
        """Opens the page and sends its form."""
        return self.post(path, **form_data(html(self.get(path)).select_one("main form[method=post]")) | data)

    def become_host(self, link, password):
        """Returns the path of a new campaign."""
        start = self.submit(link, username="Хозяин", password=password)
        table = self.submit(start.path, name="Соляной тракт", system="d10")
        assert table.status == 200, table.text
        return re.match(r"/c/\w+/", table.path)[0]

    def roll(self, table, note):
        return self.post(f"{table}free-roll/", htmx=True, formula="1d6", audience="public", key=new_uid(), note=note)

    def watch(self, table):
        status = html(self.get(table)).select_one("#connection")
        address = f"{status['data-address']}socket/?{status['data-query']}&cursor={status['data-cursor']}"
        via = urlsplit(self.via)
        return connect(
            f"{'wss' if self.tls else 'ws'}://{self.headers['Host']}{address}",
            sock=socket.create_connection((via.hostname, via.port)),
            ssl=self.tls,
            origin=self.url,
            additional_headers={"Cookie": self.headers["Cookie"]},
        )
