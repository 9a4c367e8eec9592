"""Downloading one Parquet file, only when it has changed."""

import io
import json
import logging
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
import polars as pl
import tenacity
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from smallsample.errors import SmallSampleError
from smallsample.sources.files import MAX_BYTES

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


def download(url: str, target: Path, patience: Patience) -> bool:
    """Bring the file at `target` up to date. False if the server has none at this address."""
    back_off = tenacity.wait_exponential(patience.first_wait, patience.longest_wait)

    def wait(state: tenacity.RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        seconds = max(back_off(state), getattr(error, "retry_after", 0))
        if seconds > patience.longest_wait:
            raise SmallSampleError(
                f"{url} asks for a wait of {seconds:.0f} s. Nothing was changed. Try again then."
            )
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
        return retrying(_try_once, url, target, patience.stall)
    except (_PassingError, httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error).partition("\n")[0]
        raise SmallSampleError(
            f"Could not download {url}: {cause}. Nothing was changed. Check the connection and "
            "the fetch address in _quarto.yml, or try again later."
        ) from error


def _try_once(url: str, target: Path, stall: float) -> bool:
    note = target.with_suffix(".json")
    known = json.loads(note.read_bytes()) if note.exists() and target.exists() else {}
    conditions = known.get(url, {})
    with httpx.stream(
        "GET", url, headers=conditions, follow_redirects=True, timeout=stall
    ) as reply:
        if reply.status_code == httpx.codes.NOT_FOUND:
            return False
        if reply.status_code == httpx.codes.NOT_MODIFIED and conditions:
            log.info("%s has not changed.", target.name)
            return True
        if (
            reply.is_server_error
            or reply.status_code in (408, 429)
            or "retry-after" in reply.headers
        ):
            raise _PassingError(f"the server answered {reply.status_code}", _retry_after(reply))
        reply.raise_for_status()
        content = _receive(reply, target.name)
    try:
        pl.read_parquet_schema(io.BytesIO(content))
    except pl.exceptions.PolarsError as error:
        found = "a web page" if content.lstrip().startswith(b"<") else "cut off or not Parquet"
        raise _PassingError(f"the reply was {found if content else 'empty'}") from error
    # The note goes first and comes back last, so a half-written file is never taken as current.
    note.unlink(missing_ok=True)
    target.write_bytes(content)
    conditions = {
        ask: reply.headers[tag] for tag, ask in _CONDITIONS.items() if tag in reply.headers
    }
    draft = note.with_suffix(".draft")
    draft.write_text(json.dumps({url: conditions}))
    draft.replace(note)
    return True


def _receive(reply: httpx.Response, name: str) -> bytes:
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
    except (TypeError, ValueError):
        return 0
