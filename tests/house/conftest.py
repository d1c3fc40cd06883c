from pathlib import Path
from textwrap import dedent

import pytest

import rulebook


@pytest.fixture(scope="session")
def friday_file():
    return Path(__file__).parent.parent / "fixtures" / "house-1.yaml"


@pytest.fixture(scope="session")
def friday(friday_file):
    return rulebook.load(house=friday_file)


@pytest.fixture
def write(tmp_path):
    """Return a function that writes bytes unchanged, or text after the line `version: 1`."""

    def write_file(content):
        path = tmp_path / "table.yaml"
        is_text = isinstance(content, str)
        path.write_bytes(
            f"version: 1\n{dedent(content).strip()}\n".encode() if is_text else content
        )
        return path

    return write_file


@pytest.fixture
def house(write):
    return lambda content: rulebook.load(house=write(content))


@pytest.fixture
def refusal(house):
    def get_error_message(content):
        with pytest.raises(rulebook.DataError) as caught:
            house(content)
        return str(caught.value)

    return get_error_message
