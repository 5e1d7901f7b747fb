"""A real PgBouncer on loopback, in transaction mode."""

import shutil
import subprocess
from contextlib import contextmanager

from tests.support.postgres import answers
from tests.support.programs import eventually, free_port, lacking, unprivileged

_SETTINGS = """
[databases]
* = host=127.0.0.1 port={upstream} user=tapete
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
"""


@contextmanager
def pooled(cluster, url, sessions):
    """The URL of the same database through the pooler, whose clients share so many sessions."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin") or lacking("PgBouncer")
    port = free_port()
    settings = cluster.folder / f"pgbouncer-{port}.ini"
    settings.write_text(_SETTINGS.format(upstream=cluster.port, port=port, sessions=sessions))
    through = url.replace(f":{cluster.port}/", f":{port}/")
    with subprocess.Popen([program, "--quiet", settings], **unprivileged()) as process:
        try:
            eventually(lambda: answers(through))
            yield through
        finally:
            process.kill()
