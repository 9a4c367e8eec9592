"""Telling people apart by name, for sources that have no ids."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import polars as pl
import xxhash
from anyascii import anyascii

from smallsample.errors import SmallSampleError
from smallsample.sources.cells import each_distinct, read_names
from smallsample.sources.table import Table

_TAG = "\t"
"""Parts a name from whatever the file adds to tell namesakes apart. No key holds a tab."""


def name_key(name: str) -> str:
    """The same for all spellings of a name that differ in case, accents or punctuation.

    Only Latin letters are simplified: different Chinese names share one romanisation.
    """
    letters = (
        anyascii(letter) if unicodedata.name(letter, "").startswith("LATIN") else letter
        for letter in unicodedata.normalize("NFKC", name)
    )
    return re.sub(r"[\s.,'’`\u00b4\-–]", "", "".join(letters).casefold())


def id_from_name(name: str, tag: str = "") -> str:
    """Safe as an address and a file name. A hash keeps apart the names that lose something."""
    text, key = f"{name} {tag}", name_key(name + tag)
    words = re.findall(r"[a-z0-9]+", re.sub(r"['.]", "", anyascii(text).lower()))
    slug = "-".join(words)[:60]
    if slug.replace("-", "") == key and re.search("[a-z]", slug):
        return slug
    return f"{slug or 'player'}-{xxhash.xxh32_hexdigest(key.encode())}"


def key_by_name(table: Table) -> None:
    """Give each row a provisional `player_id`: the name's key and the file's own id, if any."""
    read_names(table)
    table.require("name")
    table.set(key=each_distinct(table, "name", name_key))
    tag = pl.col("player_id").str.strip_suffix(".0")
    table.refuse(
        tag.is_null() & (tag.drop_nulls().n_unique().over("key") > 1),
        "name",
        "could be either of two players, and this row has no id",
    )
    tag = tag.fill_null(tag.max().over("key")).fill_null("")
    table.set(player_id=pl.concat_str("key", tag, separator=_TAG))


class Directory:
    """Finds the player whom a name means, among the known ones and those met since."""

    def __init__(self, known: pl.DataFrame) -> None:
        self._people: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        for person in known.iter_rows(named=True):
            self._people[_without_suffix(person["name"] or "")].append(person)

    def find(self, name: str, year: int | None) -> list[str]:
        """The ids that a name could mean in a season."""
        similar = self._people[_without_suffix(name)]
        exact = [person for person in similar if name_key(person["name"]) == name_key(name)]
        # Leagues and publishers disagree about "Jr." and "III"; one coach's own table does not.
        loose = [person for person in similar if person["player_id"].isdigit()]
        for group in (_playing(exact, year), _playing(loose, year), exact):
            if group:
                return sorted(person["player_id"] for person in group)
        return []

    def identify(self, origin: str, people: pl.DataFrame, year: int | None) -> dict[str, str]:
        """Map a file's provisional ids to players, and remember the new ones."""
        names = dict(best_spelling_last(people).select("player_id", "name").iter_rows())
        ids: dict[str, str] = {}
        newcomers = []
        for provisional, name in sorted(names.items()):
            tag = provisional.partition(_TAG)[2]
            own, found = id_from_name(name, tag), self.find(name, year)
            if tag:
                # Someone stored under another tag is another person.
                untagged = [id_ for id_ in found if id_.isdigit() or id_ == id_from_name(name)]
                found = [id_ for id_ in found if id_ in (own, tag)] or untagged
            if len(found) > 1 or set(found) & set(ids.values()):
                raise SmallSampleError(
                    f"{origin}: {name} could be either of two players ({', '.join(found)}). "
                    "Give each an id in a player_id column, or a name of their own."
                )
            ids[provisional] = found[0] if found else own
            if not found:
                newcomers.append({"player_id": own, "name": name})
        for person in newcomers:
            self._people[_without_suffix(person["name"])].append(person)
        return ids


def best_spelling_last(people: pl.DataFrame) -> pl.DataFrame:
    """Sort by how carefully the name is written: with accents, then in mixed case."""
    name = pl.col("name")
    accents = name.str.len_bytes() - name.str.len_chars()
    return people.sort(accents, name.str.count_matches(r"\p{Lu}\p{Ll}"), name, maintain_order=True)


def _without_suffix(name: str) -> str:
    return name_key(re.sub(r"(?i),? (jr|sr|ii|iii|iv)\.?$", "", name))


def _playing(people: Iterable[dict[str, Any]], year: int | None) -> list[dict[str, Any]]:
    return [
        person
        for person in people
        if year is None
        or (person.get("listed_season") or year) <= year <= (person.get("last_season") or year)
    ]
