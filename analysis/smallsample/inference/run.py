"""What a sampler gives, before the gate."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Run:
    posterior: dict[str, np.ndarray]
    sample_stats: dict[str, np.ndarray]
    seconds: float
