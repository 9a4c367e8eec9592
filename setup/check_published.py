"""Check that an address serves the build in `_site/`. It needs only the standard library."""

import argparse
import gzip
import sys
import time
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

SITE = Path("_site")
# GitHub Pages can take ten minutes to show a change.
PATIENCE = 12 * 60
LONGEST_PAUSE = 30

Reply = tuple[int, bytes]


def expected_replies() -> dict[str, Reply]:
    """By path: the root, a player's page, the feed, a stale deep link, and the workflow's mark."""
    player = min(SITE.glob("*/players/*/index.html"), default=None)
    if player is None:
        sys.exit(f"Error: {SITE}/ holds no built site. Run make first.")
    language = player.parents[2]
    # A commit may change none of the pages above. The mark changes with every one.
    files = [SITE / "index.html", player, language / "feed.xml", *SITE.glob("commit.txt")]
    replies: dict[str, Reply] = {}
    for file in files:
        path = file.relative_to(SITE).as_posix().removesuffix("index.html")
        replies[path] = HTTPStatus.OK, file.read_bytes()
    stale = f"{language.name}/players/no/longer/here/"
    return replies | {stale: (HTTPStatus.NOT_FOUND, (SITE / "404.html").read_bytes())}


def get(address: str) -> Reply:
    # A CDN keeps a copy for each encoding, and readers get a compressed one.
    request = Request(address, headers={"Accept-Encoding": "gzip"})
    try:
        reply = urlopen(request, timeout=20)
    except HTTPError as error:
        reply = error
    with reply:
        body = reply.read()
    packed = reply.headers["Content-Encoding"] == "gzip"
    return reply.status, gzip.decompress(body) if packed else body


def fault(address: str, expected: Reply) -> str | None:
    try:
        status, body = get(address)
    except (OSError, HTTPException) as error:
        return f"cannot be reached: {error}"
    if status != expected[0]:
        return f"answers {status}, not {expected[0]:d}"
    return None if body == expected[1] else "is not this build's"


def check(root: str, patience: float) -> None:
    expected = {f"{root}/{quote(path)}": reply for path, reply in expected_replies().items()}
    deadline, pause = time.monotonic() + patience, 1
    while faults := [
        f"  {address} {found}"
        for address, reply in expected.items()
        if (found := fault(address, reply))
    ]:
        if time.monotonic() + pause > deadline:
            sys.exit(
                "Error: the published site is not this build.\n"
                + "\n".join(faults)
                + "\nGitHub Pages ignores a commit that it has deployed before. To publish again, "
                "push a new one: git commit --allow-empty --message Republish"
            )
        print(f"Waiting for {len(faults)} of {len(expected)} addresses...", flush=True)
        time.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)
    print("These are this build's:", *expected, sep="\n  ")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", help="the site's root, such as https://owner.github.io/shots/")
    parser.add_argument("--wait", type=float, default=PATIENCE, metavar="SECONDS")
    given = parser.parse_args()
    if not given.address.startswith(("http://", "https://")):
        parser.error("the address must start with https:// or http://")
    check(given.address.rstrip("/"), given.wait)
