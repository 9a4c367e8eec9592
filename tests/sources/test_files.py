import bz2
import gzip
import io
import json
import lzma
import re
import tarfile
import zipfile

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from smallsample.errors import SmallSampleError
from smallsample.sources import files, packing
from smallsample.sources.layouts import read_file
from smallsample.sources.options import Options

CSV = "player,date,3pm,3pa,ftm,fta\nAna Núñez,2025-01-04,2,5,3,4\nBea Peña,2025-01-18,0,1,1,2\n"
TABLE = pl.read_csv(CSV.encode(), try_parse_dates=True)


def written(write):
    write(content := io.BytesIO())
    return content.getvalue()


def zipped(content):
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("games/a.csv", CSV)
        archive.writestr("__MACOSX/games/._a.csv", b"\0\5\x16\7")


def tarred(content):
    with tarfile.open(fileobj=content, mode="w:xz") as archive:
        member = tarfile.TarInfo("../a.csv")
        member.size = len(CSV.encode())
        archive.addfile(member, io.BytesIO(CSV.encode()))


def workbook(content, table=TABLE):
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet("Notes").write(0, 0, "Kept by the coach")
        table.write_excel(book, "Games", position="B3")
        TABLE.drop("date").write_excel(book, "Summary")


FORMS = {
    "tabs": CSV.replace(",", "\t"),
    "semicolons in Windows-1252": CSV.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CSV.encode("utf-8-sig"),
    "old Mac lines": CSV.replace("\n", "\r"),
    "title and totals": f'Our "best" season\n\n{CSV}\n,,,,,\nTotal,,2,6,4,6\n',
    "spaces": CSV.replace(",", " , "),
    "a height in inches": CSV.replace("fta\n", "fta,height\n").replace("3,4\n", "3,4,5'11\"\n"),
    "quotes after spaces": re.sub(r"[^,\n]+", r'"\g<0>"', CSV).replace(",", ", "),
    "code fence": f"```csv\n{CSV}```\n",
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(CSV.encode()),
    "xz": lzma.compress(CSV.encode()),
    "zip": written(zipped),
    "tar.xz": written(tarred),
    "Parquet": written(TABLE.write_parquet),
    "Excel": written(workbook),
    "JSON records": TABLE.write_json(),
    "JSON reply": json.dumps(
        {"resultSets": [{"headers": TABLE.columns, "rowSet": TABLE.rows()}]}, default=str
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_reads_the_same(site, form):
    site.add(FORMS[form])
    assert (site.sums(), site.names()) == ((2, 6, 4, 6), ["Ana Núñez", "Bea Peña"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        ("<!DOCTYPE html><p>Too many requests", "is a web page"),
        (FORMS["gzip"][:-12], "cut short"),
        (FORMS["Parquet"][:-12], "cut short"),
        (FORMS["Excel"][:-40], "cut short"),
        (FORMS["JSON reply"][:-12], "cut short"),
        ('{"message": "Forbidden"}', "holds no table"),
        ("colour,size\nred,3\n", "no layout has these columns"),
        (CSV.splitlines()[0], "a header and no rows"),
        (CSV + "Cruz, Eva,2025-01-18,0,1,1,2\n", "row 4: it has more cells than the header"),
    ],
    ids=range(10),
)
def test_unreadable_files_are_refused_by_name(site, content, cause):
    message = site.refusal(content)
    assert "file00.csv" in message
    assert cause in message


def test_rows_are_numbered_as_the_user_sees_them(site):
    assert "row 7, column ftm" in site.refusal(f"Title\n\n{CSV}\nEva,2025-01-18,0,1,3,2\n")
    wrong = TABLE.with_columns(ftm=pl.Series([3, 9]))
    assert "sheet Games, row 5, column ftm" in site.refusal(written(lambda c: workbook(c, wrong)))


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lzma.compress], ids=["", "gz", "xz"])
def test_the_size_limit_holds_after_unpacking(site, monkeypatch, pack):
    monkeypatch.setattr(packing, "MAX_BYTES", 1000)
    assert "over the limit of 1,000" in site.refusal(pack(CSV.encode() * 50))


def test_the_size_limit_holds_inside_a_workbook(site, monkeypatch):
    monkeypatch.setattr(packing, "MAX_BYTES", len(FORMS["Excel"]))
    assert "unpacked bytes" in site.refusal(FORMS["Excel"])


@pytest.mark.parametrize("form", ["tabs", "Parquet"])
def test_the_row_limit(site, monkeypatch, form):
    monkeypatch.setattr(files, "MAX_ROWS", 1)
    assert "over the limit of 1 rows" in site.refusal(FORMS[form])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=3, max_size=20))
def test_any_utf8_text_survives(tmp_path_factory, name):
    path = tmp_path_factory.getbasetemp() / "text.csv"
    TABLE.with_columns(player=pl.lit(name)).write_csv(path)
    assert files.read_tables(path)[0].rows["name"].to_list() == [name, name]


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(list(FORMS)), st.floats(0, 1), st.binary(max_size=4), st.integers(0, 6))
def test_damage_gives_rows_or_one_clear_error(tmp_path_factory, form, where, patch, lost):
    content = FORMS[form].encode() if isinstance(FORMS[form], str) else FORMS[form]
    at = int(where * len(content))
    path = tmp_path_factory.getbasetemp() / "damaged.csv"
    path.write_bytes(content[:at] + patch + content[at + lost :])
    try:
        lines = pl.concat(rows.games.lines for rows in read_file(path, Options()))
    except SmallSampleError as error:
        assert "damaged.csv" in str(error)
    else:
        assert lines.filter(pl.col("three_made") > pl.col("three_attempts")).is_empty()
