"""A file system that really fills: a small one, mounted where only the inner test run can see it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

MOUNT = 'mount -t tmpfs -o size=8m tmpfs "$SMALL_DISK" && exec "$@"'


def test_the_app_on_a_disk_that_fills_up(tmp_path):
    def with_small_disk(*command):
        whole = ["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, "sh", *command]
        return subprocess.run(whole, env={**os.environ, "SMALL_DISK": str(tmp_path)}, capture_output=True, text=True)

    if not shutil.which("unshare") or with_small_disk("true").returncode:
        pytest.skip("needs Linux's user namespaces")
    ran = with_small_disk(sys.executable, "-m", "pytest", "-q", str(Path(__file__).with_name("on_a_small_disk.py")))
    assert ran.returncode == 0, ran.stdout
