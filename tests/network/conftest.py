import pytest

from tests.network.company import Company
from tests.network.programs import Program


@pytest.fixture
async def company():
    async with Company() as company:
        yield company


@pytest.fixture
async def programs(tmp_path):
    """Four players' programs, none of which outlives the test."""
    programs = [Program(tmp_path / name) for name in ("Hal", "Ann", "Bob", "Cy")]
    yield programs
    for program in programs:
        if program.process:
            await program.kill()
