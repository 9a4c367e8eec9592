"""Reading every page of a built site as a fact-checker would, against its downloads.

The rules are written out here a second time, from counts alone, so that they check the site's.
"""

import re
from itertools import pairwise

import polars as pl
from selectolax.lexbor import LexborHTMLParser

FEW = 50
PERCENT = re.compile(r"\d+[.,]\d\s?%")
GUESS = re.compile(r"guess|conjetura", re.I)
TOO_FEW = re.compile(r"Too few|Faltan|Mostly prior|Sobre todo a priori|Guess|Conjetura")
REAL = re.compile(r"a real (gain|drop)|(mejora|caída) real|muy probable que haya")
CHANGED = re.compile(
    r"may be a|a real (gain|drop)|we expect a|Puede que|muy probable|Esperamos una"
)
PEERS = re.compile(r"(?:gainst the|respecto a la) (?:league|team|liga|plantilla)")
PRESENT = re.compile(r"it lies between|está entre|Skill now|Nivel actual")
PEAK = re.compile(r"highest|mejor nivel")
SINCE = re.compile(r"(since|Desde) \d{4}")
UNPROVABLE = re.compile(r"began earlier|empezó antes|\b1 (to|a) 99\b")
LUCK = re.compile(r"uck (?:on that shot )?(?:added|cost) about|le ha (?:dado|costado) unos")


def _text(node):
    return " ".join(node.text(separator=" ").split()) if node else ""


def _shows(text, rate):
    """Whether a text has this rate, which a download rounds less than a page does."""
    found = (float(one.replace(",", ".").rstrip("% \xa0")) for one in PERCENT.findall(text))
    return any(abs(shown - 100 * rate) < 0.0502 for shown in found)


class Claims:
    def __init__(self, output):
        self.output = output
        self.players = self._table("players").rows_by_key("player_id", named=True, unique=True)
        keyed = {"named": True, "unique": True}
        self.now = self._table("estimates").rows_by_key(["player_id", "shot"], **keyed)
        attempts = pl.col("attempts").fill_null(0)
        self.seasons = (
            self._table("seasons")
            .with_columns(
                on_record=attempts.cum_sum().over("player_id", "shot"),
                before=attempts.shift().over("player_id", "shot").fill_null(0),
            )
            .rows_by_key(["player_id", "shot", "season"], **keyed)
        )
        self.season = max(player["last_season"] for player in self.players.values())

    def _table(self, name):
        ids = dict.fromkeys(["player_id", "season", "first_season", "last_season"], pl.String)
        path = self.output / f"downloads/players/{name}.csv"
        return pl.read_csv(path, schema_overrides=ids, infer_schema_length=None)

    def faults(self):
        """The first page that breaks each rule, and how many pages were read."""
        found, pages = dict.fromkeys(self._downloads(), "downloads"), 0
        for path in self.output.glob("*/**/index.html"):
            _, *parts, _ = path.relative_to(self.output).parts
            pages += 1
            for rule in self.of_page(parts, path.read_text()):
                found.setdefault(rule, str(path.relative_to(self.output)))
        return found, pages

    def of_page(self, parts, html):
        page = LexborHTMLParser(html)
        if any(_text(fact) in ("", "–") for fact in page.css(".facts dd")):
            yield "an empty field"
        match parts:
            case []:
                yield from self._home(page)
            case ["players"]:
                yield from self._list(page)
            case ["players", player_id]:
                yield from self._player(page, self.players[player_id] | {"id": player_id})
            case ["leaderboards", season, board]:
                yield from self._board(page, season, board)
            case ["teams", _]:
                yield from self._team(page)

    def _downloads(self):
        for row in self.now.values():
            if not row["career_attempts"] and (row["mean"] or row["best_season"]):
                yield "an estimate with no attempts"
            if not row["attempts"] and row["league_percentile"]:
                yield "a rank with no attempts"
        for row in self.seasons.values():
            if not row["attempts"] and row["mean"]:
                yield "an estimate with no attempts"
            if not (row["attempts"] and row["before"]) and row["change"]:
                yield "a change with no attempts"

    def _figure(self, text, row, attempts, on_record):
        if not attempts:
            if PERCENT.search(text):
                yield "an estimate with no attempts"
            return
        if not _shows(text, row["mean"]):
            yield "a second headline figure"
        if on_record < FEW and not GUESS.search(text):
            yield "an unmarked guess"
        if on_record >= FEW and GUESS.search(text):
            yield "too few, said of many"

    def _headline(self, text, player_id, shot):
        now = self.now[player_id, shot]
        return self._figure(text, now, now["career_attempts"], now["career_attempts"])

    def _player(self, page, player):
        lead, whole = self.now[player["id"], player["lead_shot"]], _text(page.css_first("main"))
        verdict = _text(page.css_first(".verdict"))
        shared = page.css_first("meta[name=description]").attributes["content"]
        for text in (verdict, shared):
            yield from self._headline(text, player["id"], player["lead_shot"])
        yield from self._change(verdict, lead)
        for block in page.css("#skill [data-shot]"):
            shot, figures = block.attributes["data-shot"], block.css_first(".figures")
            text = f"{_text(block.css_first('h3'))} {_text(figures)}" if figures else _text(block)
            yield from self._headline(text, player["id"], shot)
            yield from self._change(
                _text(block.css_first(".outlook")), self.now[player["id"], shot]
            )
        for figure in page.css(".tiles [data-shot]"):
            other = figure.parent.css_first("a").attributes["href"].split("/")[-2]
            yield from self._headline(_text(figure), other, figure.attributes["data-shot"])
        for title in page.css("figure:has([data-shot], [data-career]) figcaption"):
            chart = title.parent.css_first(".chart").attributes
            now = self.now[player["id"], chart.get("data-shot") or chart["data-career"]]
            if TOO_FEW.search(_text(title)) and (now["career_attempts"] or 0) >= FEW:
                yield "too few, said of many"
            if PEAK.search(_text(title)) and not SINCE.search(_text(title)):
                yield "a peak with no start to the data"
        if player["last_season"] != self.season and (PRESENT.search(whole) or player["team"]):
            yield "a former player in the present"
        if UNPROVABLE.search(whole):
            yield "what the data cannot show"

    def _change(self, text, now):
        if not CHANGED.search(text):
            return
        if min(now["attempts"] or 0, now["previous_attempts"] or 0) < FEW:
            yield "a change from few attempts"
        elif REAL.search(text) and now["change_lower"] <= 0 <= now["change_upper"]:
            yield "real, beside an interval that holds zero"
        if not (PEERS.search(text) and str(now["previous_season"]) in text):
            yield "a change against nothing"

    def _list(self, page):
        shots = [head.attributes.get("data-sort") for head in page.css("thead th")]
        for row in page.css("tbody tr"):
            player_id = row.css_first("a").attributes["href"].strip("/")
            for shot, cell in zip(shots, row.css("th, td"), strict=True):
                if (player_id, shot) in self.now:
                    yield from self._headline(_text(cell), player_id, shot)

    def _board(self, page, season, board):
        if board == "warm-up":
            yield "a board of noise"
            return
        kind, shot = re.fullmatch(r"(last-month|[a-z]+)-(.+)", board).groups()
        ranks = []
        for row in page.css("tbody tr"):
            player_id = row.css_first("a").attributes["href"].split("/")[-2]
            key, text = (player_id, shot.replace("-", "_"), season), _text(row)
            if "hidden" not in row.attributes:
                ranks.append(int(_text(row.css_first("td"))))
                if GUESS.search(text):
                    yield "a ranked guess"
            if shot == "field-goal":
                continue
            found = self.seasons[key]
            if not found["attempts"] or (kind == "change" and not found["before"]):
                yield "a rank with no attempts"
            elif kind in ("skill", "runs", "last-month"):
                shown = self.now[key[:2]] if self.now[key[:2]]["season"] == season else found
                yield from self._figure(text, shown, found["attempts"], found["on_record"])
        if any(later != earlier + 1 for earlier, later in pairwise([0, *ranks])):
            yield "ranks with a gap"

    def _home(self, page):
        language = page.css_first("html").attributes["lang"]
        for card in page.css(".card:has(.ranking)"):
            if not card.css_first(".more"):
                yield "a list with no board"
                continue
            board = self.output / language / card.css_first(".more").attributes["href"]
            rows = LexborHTMLParser((board / "index.html").read_text()).css("tr:not([hidden]) a")
            ranked = [_text(link) for link in rows]
            for ranking in card.css(".ranking"):
                listed = [_text(link) for link in ranking.css("a")]
                if listed not in (ranked[: len(listed)], ranked[::-1][: len(listed)]):
                    yield "a list that differs from its board"

    def _team(self, page):
        for sentence in page.css(".verdict p"):
            ends = re.findall(
                r"(?:\(|de |: )([−+]?\d[\d.,]*) (?:to|a) ([−+]?\d[\d.,]*)", _text(sentence)
            )
            signs = {end[0] for pair in ends for end in pair}
            if ends and bool(LUCK.search(_text(sentence))) != (signs in ({"+"}, {"−"})):
                yield "luck's words against its interval"
