"""Run nginx on a free loopback port, with the configuration that compose.yaml uses."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.needs import program
from tests.server import free_port, wait_until_healthy

DEPLOY = Path(__file__).parents[1] / "deploy"


@contextmanager
def running_proxy(folder, servers, root_path):
    """Only the addresses are changed: loopback ones stand in for Docker's network and DNS."""
    program("nginx", "install your system's nginx package")
    address = f"127.0.0.1:{free_port()}"
    replicas = "".join(f"server {url.removeprefix('http://')} max_fails=0;" for url in servers)
    configuration = (DEPLOY / "nginx.conf").read_text()
    for pattern, stand_in in [
        ("listen 8080", f"listen {address}"),
        ("resolver .*;", f"upstream replicas {{ {replicas} }}"),
        ("plyground:8000", "replicas"),
    ]:
        configuration, count = re.subn(pattern, stand_in, configuration)
        assert count == 1, pattern
    (folder / "nginx.conf").write_text(configuration)
    # Started by root, nginx would hand over to a user who cannot enter the folder.
    options = ["-g", "user root;"] if os.geteuid() == 0 else []
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(
            ["sh", shutil.copy(DEPLOY / "start-proxy", folder), *options],
            env={**os.environ, "TMPDIR": str(folder), "PLYGROUND_ROOT_PATH": root_path},
            stderr=log,
        )
    try:
        site = f"http://{address}{root_path.rstrip('/')}"
        wait_until_healthy(site, process)
        yield site
    finally:
        process.terminate()
        process.wait(timeout=30)
