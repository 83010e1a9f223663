import asyncio

import pytest

from craps_tui.network.address import read_address
from craps_tui.network.client import HostUnreachable, fetch_setup


async def test_a_guest_is_not_sent_on_to_another_address():
    asked = []

    async def redirect(reader, writer):
        asked.append((await reader.readuntil(b"\r\n\r\n")).split()[1])
        writer.write(b"HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(redirect, "127.0.0.1", 0) as server:
        with pytest.raises(HostUnreachable):
            await fetch_setup(read_address(f"127.0.0.1:{server.sockets[0].getsockname()[1]}/AAAA-BBBB"))
    assert asked == [b"/"]
