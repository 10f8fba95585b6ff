import pytest


def assert_none(faults):
    """pytest would cut a long list short."""
    if faults := list(faults):
        pytest.fail("\n".join([f"{len(faults)} to mend:", *map(str, faults)]), pytrace=False)
