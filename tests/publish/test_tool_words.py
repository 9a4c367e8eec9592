"""The words of search, compare and the calculator, in a women's league."""

import re

import pytest
from tests.support.sites import CHECKOUT

from smallsample.project.validation import parse_mapping
from smallsample.publish.text.grammar import agree

MASCULINE = {
    "en": r"\b(he|his|him)\b",
    "es": r"\b(jugador(es)?|desconocido|uno|un debutante|el mejor|compararlos?|parecidos)\b",
}


@pytest.mark.parametrize("language", MASCULINE)
def test_no_word_about_players_stays_masculine(language):
    path = CHECKOUT / f"templates/messages/tools/{language}.yml"
    words = str(list(parse_mapping(path.read_text("utf-8"), path.name).values()))
    assert re.search(MASCULINE[language], agree(words, None))
    assert re.findall(MASCULINE[language] + r"|\[\[", agree(words, "feminine"), re.IGNORECASE) == []
