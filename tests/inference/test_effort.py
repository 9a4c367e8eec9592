from smallsample.inference.effort import Effort


def test_a_retry_doubles_the_draws_and_shortens_the_steps():
    assert Effort().increased(narrow_miss=True) == Effort(2000, 800, target_accept=0.95)


def test_a_near_normal_fit_keeps_its_long_steps_only_after_a_narrow_miss():
    first = Effort(near_normal=True)
    assert first.increased(narrow_miss=True) == Effort(2000, 800, near_normal=True)
    assert first.increased(narrow_miss=False) == Effort().increased(narrow_miss=False)
    assert Effort(tune=60, near_normal=True).increased(narrow_miss=False).tune == Effort().tune
