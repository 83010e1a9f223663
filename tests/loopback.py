"""The program with every port that it opens kept to loopback, for tests in which a key may open a table to friends."""

import socket
import sys

_create_server = socket.create_server


def create_server(address, **options):
    return _create_server(("127.0.0.1", 0))


if __name__ == "__main__":
    from craps_tui.__main__ import main

    socket.create_server = create_server
    sys.exit(main())
