"""The site's public address, when the settings give none."""

import os
import re
import shutil
import subprocess
from pathlib import Path

LOCAL = "http://localhost:8000/"


def repository_address(root: Path, local: str = LOCAL) -> str:
    """Where GitHub Pages serves this repository; the local server's address outside one."""
    if given := os.environ.get("SMALLSAMPLE_URL"):
        return given
    repository = os.environ.get("GITHUB_REPOSITORY") or _origin(root)
    if not repository:
        return local
    owner, _, name = repository.partition("/")
    host = f"{owner.lower()}.github.io"
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def _origin(root: Path) -> str | None:
    if not ((root / ".git").exists() and shutil.which("git")):
        return None
    command = ["git", "config", "remote.origin.url"]
    remote = subprocess.run(command, cwd=root, capture_output=True, text=True).stdout.strip()
    found = re.search(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?$", remote)
    return found[1] if found else None
