"""The browser for tests and benchmarks. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
SHELL = "chromium-headless-shell"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium(playwright):
    found = [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in found if path and Path(path).exists()), None)


def launch(playwright, **options):
    """The whole browser, as readers have it."""
    path = find_chromium(playwright)
    assert path, "There is no Chromium. Run `make chromium`, or put one on PATH."
    return playwright.chromium.launch(executable_path=path, args=QUIET, **options)


def launch_lightest(playwright):
    """Its headless shell if there is one, which opens a page for half the work."""
    if shell := shutil.which(SHELL):
        return playwright.chromium.launch(executable_path=shell, args=QUIET)
    return launch(playwright)


def install():
    print("Installing Chromium...", file=sys.stderr)
    if os.geteuid() == 0 and shutil.which("apt-get"):
        apt = "apt-get install -y -qq"
        command = ["sh", "-c", f"apt-get update -qq && {apt} chromium && ({apt} {SHELL} || true)"]
    else:
        command = [sys.executable, "-m", "playwright", "install", "chromium"]
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
        sys.exit("Error: Chromium could not be installed. Put one on PATH and run make again.")


if __name__ == "__main__":
    with sync_playwright() as started:
        present = find_chromium(started)
    if not present:
        install()
