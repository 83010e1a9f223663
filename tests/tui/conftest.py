import pytest

from tests import loopback


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr("socket.create_server", loopback.create_server)
