"""Quick and seeded by default. PRML_CHECK_FUZZ=200000 tries that many fresh examples of each property."""

import os

from hypothesis import HealthCheck, settings

EXAMPLES = int(os.environ.get("PRML_CHECK_FUZZ", 0))


def fuzz(examples):
    return settings(
        max_examples=EXAMPLES or examples,
        derandomize=not EXAMPLES,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
