import pytest

from training.phrasings import load_phrasings, phrasing_files


@pytest.fixture(scope="session")
def shipped_phrasings():
    """The phrasings, and the lists of words that they draw on."""
    return load_phrasings(phrasing_files())
