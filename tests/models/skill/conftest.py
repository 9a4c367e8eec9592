import pytest
from tests.models.skill.simulated import simulate_league


@pytest.fixture(scope="session")
def league():
    return simulate_league(players=500, seasons=5)
