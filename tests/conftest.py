import os

import pytest
from hypothesis import settings

import ordteach as ot

# For the workers and the kernels, which already fill the cores and gain nothing from threads.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# A slow cell must not print a progress line, and answers in tests are nobody's progress.
os.environ |= {"ORDTEACH_QUIET": "1", "ORDTEACH_PROGRESS": ""}

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english_by_default():
    ot.set_language("en")


@pytest.fixture(params=["zh", "en"])
def language(request, english_by_default):
    """Runs a test once in each language."""
    ot.set_language(request.param)
    return request.param
