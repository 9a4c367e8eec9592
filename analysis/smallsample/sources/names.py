"""Telling people apart by name, for sources that have no ids."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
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


def key_by_name(table: Table, namesakes: pl.Expr | None = None) -> None:
    """Give each row its `file_id`, if any, and a provisional `player_id` that holds it.

    One id is one player, however the name is spelled. `namesakes` stands in for absent ids.
    """
    read_names(table)
    table.require("name")
    table.set(key=each_distinct(table, "name", name_key))
    if not table.has("team") and table.any(pl.col("team_id").str.contains(r"^\pL")):
        table.use_as("team", "team_id")
    if not table.has("player_id") and _ids_are_of_players(table):
        table.use_as("player_id", "row_id")
    tag = pl.col("player_id").str.strip_suffix(".0")
    table.set(file_id=tag if namesakes is None else pl.coalesce(tag, namesakes))
    tag = pl.col("file_id")
    table.refuse(
        tag.is_null() & (tag.drop_nulls().n_unique().over("key") > 1),
        "name",
        "could be either of two players, and this row has no id",
    )
    table.set(file_id=tag.fill_null(tag.max().over("key")))
    # A rank or a year of birth stands for a player only beside his name.
    is_id = pl.col("player_id").is_not_null().any().over("key")
    table.set(key=pl.when(is_id).then(pl.min("key").over("file_id")).otherwise("key"))
    table.set(player_id=pl.concat_str("key", tag.fill_null(""), separator=_TAG))


def _ids_are_of_players(table: Table) -> bool:
    """A column named just `id` may number the rows, or the games."""
    ids = pl.col("row_id")
    return table.has("row_id") and not (
        table.any(ids.is_null() | (pl.col("key").n_unique().over(ids) > 1))
        or table.rows["row_id"].is_unique().all()
    )


class Directory:
    """Finds the player whom a name means, among the known ones and those met since."""

    def __init__(self, known: pl.DataFrame) -> None:
        self._people: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        self._by_ending: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
        for person in known.iter_rows(named=True):
            self._remember(person)

    def _remember(self, person: dict[str, Any]) -> None:
        self._people[_without_suffix(person["name"] or "")].append(person)
        if not person["player_id"].isdigit():
            self._by_ending[_ending(person["player_id"])].append(person)

    def _respelled(self, name: str, tag: str) -> list[str]:
        """Those stored with this file id. A short one needs a like name: all clubs count from 1."""
        is_long = len(tag) > 4 and not tag.isalpha()
        return [
            person["player_id"]
            for person in self._by_ending[_ending(id_from_name(name, tag))]
            if _alike(person["name"], name)
            or (is_long and id_from_name(person["name"], tag) == person["player_id"])
        ]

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
        newcomers, taken = [], set[str]()
        for provisional, name in sorted(names.items()):
            tag = provisional.partition(_TAG)[2]
            own, found = id_from_name(name, tag), self.find(name, year)
            if tag:
                # Someone stored under another tag is another person.
                untagged = [id_ for id_ in found if id_.isdigit() or id_ == id_from_name(name)]
                found = [id_ for id_ in found if id_ in (own, tag)] or untagged
                found = found or [id_ for id_ in self._respelled(name, tag) if id_ not in taken]
            if len(found) > 1 or not taken.isdisjoint(found):
                raise SmallSampleError(
                    f"{origin}: {name} could be either of two players ({', '.join(found)}). "
                    "Give each an id in a player_id column, or a name of their own."
                )
            ids[provisional] = found[0] if found else own
            taken.add(ids[provisional])
            if not found:
                newcomers.append({"player_id": own, "name": name})
        for person in newcomers:
            self._remember(person)
        return ids


def best_spelling_last(people: pl.DataFrame) -> pl.DataFrame:
    """Sort by how carefully the name is written: with accents, then in mixed case."""
    name = pl.col("name")
    accents = name.str.len_bytes() - name.str.len_chars()
    return people.sort(accents, name.str.count_matches(r"\p{Lu}\p{Ll}"), name, maintain_order=True)


def _ending(player_id: str) -> str:
    """Where an id holds its file's own, that is its last part, before any hash."""
    return re.sub(r"(?<=-)(\w+)-[0-9a-f]{8}$", r"\1", player_id).rpartition("-")[2]


def _alike(one: str, other: str) -> bool:
    """Whether each word of the shorter name begins, or nearly is, a word of the longer."""
    shorter, longer = sorted(
        ([key for word in name.split() if (key := name_key(word))] for name in (one, other)),
        key=len,
    )
    close = [
        any(
            a.startswith(b) or b.startswith(a) or SequenceMatcher(None, a, b).ratio() > 0.6
            for b in longer
        )
        for a in shorter
    ]
    return all(close)


def _without_suffix(name: str) -> str:
    return name_key(re.sub(r"(?i),? (jr|sr|ii|iii|iv)\.?$", "", name))


def _playing(people: Iterable[dict[str, Any]], year: int | None) -> list[dict[str, Any]]:
    return [
        person
        for person in people
        if year is None
        or (person.get("listed_season") or year) <= year <= (person.get("last_season") or year)
    ]
