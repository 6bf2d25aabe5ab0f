"""A club's set-up: two processes, PostgreSQL and Redis, behind the shipped nginx configuration with TLS."""

import json
import signal
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from benchmarks.backends import program
from prival.server.limits import MB
from tests.hosted.services import Nginx, PostgreSQL, Redis
from tests.prival.ports import eventually, free_port
from tests.prival.processes import Serving, Visitor, run
from tests.support.factories import PASSWORD
from tests.support.live import Listener
from tests.support.table import html

DJANGO = [sys.executable, "-m", "django"]


@pytest.fixture(scope="module")
def postgresql():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="module")
def club(postgresql, tmp_path_factory):
    data, ports = tmp_path_factory.mktemp("club") / "data", [free_port(), free_port()]
    with Redis() as redis, Nginx(ports) as nginx, ExitStack() as stack:
        variables = {"DATABASE_URL": postgresql.new_database("club"), "REDIS_URL": redis.url}
        variables |= {"PRIVAL_URL": nginx.url, "PRIVAL_PROXY": "127.0.0.1"}
        servers = [Serving(data, port=port, **variables) for port in ports]  # at once, on an empty database
        for server in servers:
            stack.push(server)
        for server in servers:
            server.__enter__()
        host = Visitor(nginx.url, tls=nginx.tls)
        table = host.become_host(servers[0].host_link, PASSWORD)
        yield SimpleNamespace(
            data=data, variables=variables, redis=redis, nginx=nginx, servers=servers, host=host, table=table
        )


def straight_to(server, visitor, **headers):
    """The same browser, sure to reach this process."""
    direct = Visitor(visitor.url, via=server.url, **headers)
    direct.cookies = visitor.cookies
    return direct


def health(server):
    return json.loads(Visitor(server.url).get("/healthz").content)


def invitation(club):
    return html(club.host.get(club.table)).select_one("input[value*='/join/']")["value"]


def test_a_player_joins_rolls_and_is_seen_through_tls(club):
    link = invitation(club)
    assert link.startswith(f"{club.nginx.url}/join/")
    player = Visitor(club.nginx.url, tls=club.nginx.tls)
    with club.host.watch(club.table) as first, club.host.watch(club.table) as second:
        listeners = [Listener(first), Listener(second)]
        page = player.submit(link.removeprefix(club.nginx.url), name="Аня")
        assert player.roll(club.table, "through-tls").status == 200
        for listener in listeners:
            listener.until("through-tls")
    assert all(player.cookies[name]["secure"] for name in ("prival", "csrftoken"))
    assert "max-age=" in page.headers["Strict-Transport-Security"]
    assert player.get(html(page).select_one("link[rel=stylesheet]")["href"]).status == 200
    assert "/join/***" in club.nginx.logs
    assert link.split("/")[-2] not in club.nginx.logs + "".join(server.output for server in club.servers)


def test_a_roll_on_one_process_rings_the_other_through_redis(club):
    one, other = (straight_to(server, club.host) for server in club.servers)
    redis = [program("redis-cli"), "-p", str(club.redis.port)]
    with other.watch(club.table) as socket:
        listener = Listener(socket)
        eventually(lambda: b"campaign." in subprocess.check_output([*redis, "pubsub", "channels"]))
        assert b"online:" in subprocess.check_output([*redis, "keys", "*"])
        one.roll(club.table, "across")
        listener.until("across")


def test_the_processes_count_wrong_passwords_together_by_the_proxys_word(club):
    def guess(server, address):
        visitor = Visitor(club.nginx.url, via=server.url, X_Forwarded_For=address)
        return visitor.submit("/sign-in/", username="Никто", password="guess").status

    assert [guess(server, "192.0.2.1") for server in club.servers * 5] == [200] * 9 + [429]
    assert guess(club.servers[0], "192.0.2.2") == 200


def test_a_large_body_is_refused_through_the_proxy(club):
    reply = club.host.request("POST", "/sign-in/", b"x" * 8 * MB, {"Accept-Language": "ru"})
    assert reply.status == 413
    assert "предел здесь — 1 МБ" in reply.text


def test_plain_http_is_sent_to_https(club):
    assert Visitor(f"http://localhost:{club.nginx.plain_port}").get("/").status == 301


def test_certbot_can_renew_while_nginx_holds_port_80(club):
    challenge = club.nginx.folder / "webroot/.well-known/acme-challenge/token"
    challenge.parent.mkdir(parents=True)
    challenge.write_text("proof")
    subprocess.run(["chmod", "-R", "a+rX", club.nginx.folder / "webroot"], check=True)
    reply = Visitor(f"http://localhost:{club.nginx.plain_port}").get("/.well-known/acme-challenge/token")
    assert (reply.status, reply.text) == (200, "proof")


@pytest.mark.parametrize("outage", ["stopped", "frozen"])
def test_rolls_go_on_while_redis_is_down(club, outage):
    one, other = (straight_to(server, club.host) for server in club.servers)
    with other.watch(club.table) as socket:
        listener = Listener(socket)
        with ExitStack() as stack:
            if outage == "stopped":
                stack.enter_context(club.redis.stopped())
            else:
                club.redis.process.send_signal(signal.SIGSTOP)
                stack.callback(club.redis.process.send_signal, signal.SIGCONT)
            assert one.roll(club.table, f"redis-{outage}").status == 200
            listener.until(f"redis-{outage}")
            assert health(club.servers[0]) == {"database": "ok", "layer": "down"}
            with other.watch(club.table) as late:
                assert "html" in Listener(late).greeting
        eventually(lambda: all(health(server)["layer"] == "ok" for server in club.servers))
        one.roll(club.table, "redis-is-back")
        listener.until("redis-is-back")


def test_redis_down_at_the_first_socket_is_one_line_that_names_the_cause(club):
    with ExitStack() as stack:
        with club.redis.stopped():
            server = stack.enter_context(Serving(club.data, **club.variables))
            listener = Listener(stack.enter_context(straight_to(server, club.host).watch(club.table)))
            club.host.roll(club.table, "before-redis")
            listener.until("before-redis")
        eventually(lambda: all(health(each)["layer"] == "ok" for each in (server, *club.servers)))
    assert "Traceback" not in server.output
    assert server.output.count("get news a little later") == 1
    assert f"127.0.0.1:{club.redis.port}" in server.output


def test_a_database_outage_is_explained_and_passes(club, postgresql):
    with club.host.watch(club.table) as socket:
        listener = Listener(socket)
        with postgresql.stopped():
            refusal = club.host.roll(club.table, "during")
        assert (refusal.status, refusal.text[:28]) == (503, "The database does not answer")
        assert club.host.roll(club.table, "after-the-outage").status == 200
        assert "during" not in "".join(listener.until("after-the-outage"))


def test_a_process_that_would_break_the_site_does_not_start(postgresql, club, tmp_path):
    variables = club.variables | {"DATABASE_URL": postgresql.new_database("guarded")}
    with Serving(club.data, **variables):
        lonely = run("serve", "--data", club.data, "--port", free_port(), **variables | {"REDIS_URL": ""})
        stranger = run("serve", "--data", tmp_path, "--port", free_port(), **variables)
    assert (lonely.returncode, stranger.returncode) == (1, 1)
    assert "set the same REDIS_URL" in lonely.stderr
    assert "a different secret key" in stranger.stderr


def test_a_database_that_cannot_be_reached_gets_one_line(tmp_path):
    url = f"postgresql://prival:hush-hush@127.0.0.1:{free_port()}/prival"
    result = run("serve", "--data", tmp_path, "--port", free_port(), DATABASE_URL=url)
    assert result.returncode == 1
    assert result.stderr.startswith("Cannot reach the database in DATABASE_URL: ")
    assert result.stderr.count("\n") == 1
    assert "hush-hush" not in result.stderr


def test_the_documented_move_from_sqlite_and_backup_keep_rolls_and_cookies(postgresql, tmp_path):
    def django(command, **variables):
        result = run(*command.split(), "--settings=prival.settings", command=DJANGO, PRIVAL_DATA=data, **variables)
        assert result.returncode == 0, result.stderr

    data, dump = tmp_path / "data", tmp_path / "prival.dump"
    moved, restored = postgresql.new_database("moved"), postgresql.new_database("restored")
    with Serving(data) as server:
        host = Visitor(server.url)
        table = host.become_host(server.host_link, PASSWORD)
        host.roll(table, "on-sqlite")
    django(f"dumpdata campaigns characters rolls sessions --output {tmp_path}/move.jsonl --format jsonl")
    django("migrate", DATABASE_URL=moved)
    django(f"loaddata {tmp_path}/move.jsonl", DATABASE_URL=moved)
    subprocess.run([program("pg_dump"), "--format=custom", f"--file={dump}", moved], check=True)
    subprocess.run([program("pg_restore"), "--no-owner", f"--dbname={restored}", dump], check=True)
    with Serving(data, port=server.port, DATABASE_URL=restored):
        assert host.roll(table, "on-postgresql").status == 200
        page = host.get(table).text
    assert "on-sqlite" in page
    assert "on-postgresql" in page


def test_with_no_process_the_proxy_says_so_and_logs_no_link():
    with Nginx([free_port(), free_port()]) as nginx:
        reply = Visitor(nginx.url, tls=nginx.tls).get("/join/a-secret-token/")
        assert (reply.status, reply.headers.get_content_type()) == (503, "text/plain")
        assert "Prival does not answer" in reply.text
        eventually(lambda: "/join/***" in nginx.logs)
        assert "a-secret-token" not in nginx.logs
