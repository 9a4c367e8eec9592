import pytest
from tests.models.skill.simulated import BOX, ZONES, simulate_league


@pytest.fixture(scope="session")
def league():
    return simulate_league(players=500, seasons=5)


@pytest.fixture(scope="session")
def located_league():
    return simulate_league(players=300, seasons=3, attempts=12, skills=BOX + ZONES)
