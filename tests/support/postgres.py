"""A throwaway PostgreSQL cluster on loopback, from the installed binaries."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.programs import eventually, free_port, lacking, unprivileged


def postgres_program(name):
    """Debian keeps the server's programs off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda it: float(it.parts[-3]))
    initdb = shutil.which("initdb") or (debian[-1] if debian else lacking("PostgreSQL's initdb and postgres"))
    return Path(initdb).resolve().with_name(name)


def answers(url):
    try:
        psycopg.connect(url).close()
    except psycopg.OperationalError:
        return False
    return True


def url_of_all(url, *clusters):
    """That of the same database on whichever of the clusters is the primary."""
    hosts = ",".join(f"127.0.0.1:{cluster.port}" for cluster in clusters)
    return f"postgresql://tapete@{hosts}/{url.rpartition('/')[2]}"


class Cluster:
    """It also listens on a socket in its `folder`. With a `primary`, it starts as a standby of that one."""

    def __init__(self, primary=None):
        self._primary = primary

    def __enter__(self):
        # Not under pytest's folder, which only its owner may enter: PostgreSQL refuses to run as root.
        self.folder = Path(tempfile.mkdtemp(prefix="tapete-postgres-"))
        if owner := unprivileged():
            os.chown(self.folder, owner["user"], owner["group"])
        self.port = free_port()
        if self._primary:
            self.stand_by_for(self._primary)
        else:
            self._run("initdb", "--auth=trust", "--username=tapete", "--encoding=UTF8", "--locale=C", "--no-sync")
            self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        command = [postgres_program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port)]
        command += ["-k", self.folder, "-c", "wal_keep_size=64MB", "-c", "wal_retrieve_retry_interval=100"]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=log, **unprivileged())
        eventually(self._answers)

    def stop(self, *, crash=False):
        """A crash writes no checkpoint, so the next start has to recover from the write-ahead log."""
        self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
        self.process.wait(60)

    def stand_by_for(self, primary):
        """Starts afresh, as an asynchronous standby."""
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        self._primary = primary
        self._run("pg_basebackup", "--dbname", primary.url(), "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
        self.start()

    def fall_behind(self):
        """Takes in all that the primary has committed so far, and nothing after this returns."""
        written = self._primary.ask("SELECT pg_current_wal_flush_lsn()")
        eventually(lambda: self.ask(f"SELECT pg_last_wal_replay_lsn() >= '{written}'"))
        self.ask("ALTER SYSTEM SET primary_conninfo = ''")
        self.ask("SELECT pg_reload_conf()")
        eventually(lambda: self.ask("SELECT count(*) = 0 FROM pg_stat_wal_receiver"))

    def promote(self):
        assert self.ask("SELECT pg_promote()")

    def ask(self, statement):
        """The first value of the answer, if it has any."""
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchone()[0] if cursor.description else None

    def url(self, database="postgres"):
        return f"postgresql://tapete@127.0.0.1:{self.port}/{database}"

    def new_database(self, options=""):
        name = f"t{secrets.token_hex(6)}"
        self.ask(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def _run(self, program, *options):
        command = [postgres_program(program), *options, "--pgdata=data"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **unprivileged())

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        return answers(self.url())
