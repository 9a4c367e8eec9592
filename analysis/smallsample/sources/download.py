"""Downloading one Parquet file, only when it has changed."""

import json
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
import tenacity
from xxhash import xxh3_64_hexdigest

from smallsample.errors import SmallSampleError
from smallsample.sources.options import MAX_BYTES

log = logging.getLogger(__name__)

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


@dataclass(frozen=True)
class Patience:
    """How long to wait, in seconds, and how often to try."""

    attempts: int = 4
    first_wait: float = 1
    longest_wait: float = 120
    stall: float = 20


class _PassingError(Exception):
    """A failure that another try may not meet."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


def download(client: httpx.Client, url: str, target: Path, patience: Patience) -> str | None:
    """Bring the file at `target` up to date, and give its hash. None if the server has none."""
    back_off = tenacity.wait_exponential(patience.first_wait, patience.longest_wait)

    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        seconds = max(back_off(state), getattr(error, "retry_after", 0))
        if seconds > patience.longest_wait:
            raise SmallSampleError(f"{url} asks for a wait of {seconds:.0f} s. Try again then.")
        return seconds

    def announce(state: tenacity.RetryCallState) -> None:
        error = state.outcome and state.outcome.exception()
        log.warning("%s: %s. Trying again in %.0f s.", target.name, error, state.upcoming_sleep)

    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type((_PassingError, httpx.RequestError)),
        stop=tenacity.stop_after_attempt(patience.attempts),
        wait=wait,
        before_sleep=announce,
        reraise=True,
    )
    try:
        return retrying(_try_once, client, url, target, patience.stall)
    except (_PassingError, httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error).partition("\n")[0]
        raise SmallSampleError(
            f"Could not download {url}: {cause}. Check the connection and "
            "the fetch address in _quarto.yml, or try again later."
        ) from error


def _try_once(client: httpx.Client, url: str, target: Path, stall: float) -> str | None:
    note = target.with_suffix(".json")
    known = json.loads(note.read_bytes()) if note.exists() and target.exists() else {}
    conditions = known.get(url, {}) if "hash" in known else {}
    with client.stream(
        "GET", url, headers=conditions, follow_redirects=True, timeout=stall
    ) as reply:
        if reply.status_code == httpx.codes.NOT_FOUND:
            return None
        if reply.status_code == httpx.codes.NOT_MODIFIED and conditions:
            return known["hash"]
        if (
            reply.is_server_error
            or reply.status_code in (408, 429)
            or "retry-after" in reply.headers
        ):
            raise _PassingError(f"the server answered {reply.status_code}", _retry_after(reply))
        reply.raise_for_status()
        content = _receive(reply, target.name)
    if not (len(content) > 8 and content[:4] == content[-4:] == b"PAR1"):
        found = "a web page" if content.lstrip().startswith(b"<") else "cut off or not Parquet"
        raise _PassingError(f"the reply was {found if content else 'empty'}")
    # The note goes first and comes back last, so a half-written file is never taken as current.
    note.unlink(missing_ok=True)
    target.write_bytes(content)
    conditions = {
        ask: reply.headers[tag] for tag, ask in _CONDITIONS.items() if tag in reply.headers
    }
    draft = note.with_suffix(".draft")
    digest = xxh3_64_hexdigest(content)
    draft.write_text(json.dumps({url: conditions, "hash": digest}))
    draft.replace(note)
    return digest


def _receive(reply: httpx.Response, name: str) -> bytes:
    # Here, so that a fetch with nothing new does not wait for it.
    from rich.console import Console
    from rich.progress import DownloadColumn, Progress

    size = int(reply.headers.get("content-length", 0))
    log.info("Downloading %s%s", name, f" ({size / 1e6:.1f} MB)" if size else "")
    content, console = bytearray(), Console(stderr=True)
    columns = *Progress.get_default_columns(), DownloadColumn()
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(name, total=size or None)
        for chunk in reply.iter_bytes():
            content += chunk
            bar.update(task, completed=reply.num_bytes_downloaded)
            if max(size, len(content)) > MAX_BYTES:
                raise SmallSampleError(f"{name} is over the limit of {MAX_BYTES:,} bytes a file.")
    return bytes(content)


def _retry_after(reply: httpx.Response) -> float:
    """The header holds either seconds or a date."""
    text = reply.headers.get("retry-after", "0")
    try:
        if text.isdigit():
            return int(text)
        return (parsedate_to_datetime(text) - datetime.now(UTC)).total_seconds()
    except TypeError, ValueError:
        return 0
