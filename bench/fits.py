"""Effective draws a second, beside plain PyMC and nutpie."""

from bench import rookie_efficiency, skill_efficiency
from bench.measuring import Rows, Workshop, against


def measure(_: Workshop) -> Rows:
    for name, model in (("rookie", rookie_efficiency), ("skill", skill_efficiency)):
        found = model.measure()
        speeds = f"{found['ours']:,.0f} against {found['baseline']:,.0f} ESS a second"
        yield f"{name} model", speeds, against(found["ratio"], 2)
        if "largest_gap" in found:
            yield "largest gap between the posterior means", f"{found['largest_gap']:.2f} sd", ""
