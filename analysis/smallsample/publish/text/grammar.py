"""Words that agree with the players' gender, written once as `[[he|she]]` or `novat[[o|a]]`."""

import re

from smallsample.basketball.leagues import Gender

CHOICE = re.compile(r"\[\[([\w\s’']*)\|([\w\s’']*)\]\]")


def agree(text: str, gender: Gender | None) -> str:
    return CHOICE.sub(r"\2" if gender == "feminine" else r"\1", text)
