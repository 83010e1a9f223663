import sqlite3

import pytest


@pytest.fixture
def waits(monkeypatch):
    """The timeout, in milliseconds, of each statement that waited for a lock. The waits themselves are cut short."""
    waited, connect = [], sqlite3.connect

    class Impatient(sqlite3.Connection):
        def execute(self, sql, *values):
            if "busy_timeout" in sql:
                return super().execute(sql, *values)
            (timeout,) = super().execute("PRAGMA busy_timeout").fetchone()
            super().execute("PRAGMA busy_timeout = 0")
            try:
                return super().execute(sql, *values)
            except sqlite3.OperationalError as error:
                if timeout and error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    waited.append(timeout)
                raise
            finally:
                super().execute(f"PRAGMA busy_timeout = {timeout}")

    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: connect(*args, factory=Impatient, **options))
    return waited
