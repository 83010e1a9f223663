"""`craps host` and `craps join` as real processes, each with a home of its own."""

import asyncio
import json
import os
from asyncio.subprocess import PIPE
from contextlib import suppress

from tests.network.company import PATIENCE, until
from tests.support import CRAPS

HOST = ("host", "--listen", "127.0.0.1", "--port", "0")


class Program:
    """One player's program, which may be started many times. `lines` is all that it has printed, in every life."""

    def __init__(self, home):
        self.home, self.lines, self.lives, self.process = home, [], 0, None

    async def start(self, *argv, stdout=PIPE):
        self.lives += 1
        environment = os.environ | {"CRAPS_HOME": str(self.home)}
        self.process = await asyncio.create_subprocess_exec(
            *CRAPS, *argv, "--json", "--name", self.home.name, stdin=PIPE, stdout=stdout, stderr=PIPE, env=environment
        )
        self._reading = asyncio.create_task(self._read())

    async def host(self, *flags):
        """Start a host, and give the line to join by."""
        first = len(self.lines)
        await self.start(*HOST, *flags)
        await until(lambda: self.lines[first:])
        return self.lines[first]["join"]

    async def _read(self):
        while self.process.stdout and (line := await self.process.stdout.readline()).endswith(b"\n"):
            self.lines.append(json.loads(line))

    def say(self, *calls):
        self.process.stdin.write("".join(f"{call}\n" for call in calls).encode())

    async def ended(self):
        """Its exit status, and what it wrote to standard error."""
        async with asyncio.timeout(PATIENCE):
            errors = await self.process.stderr.read()
            await self._reading
            self.process.stdin.close()
            return await self.process.wait(), errors.decode()

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        return (await self.ended())[1]

    def count(self, words):
        return sum(words in line.get("notice", "") for line in self.lines)

    @property
    def rolls(self):
        return [line for line in self.lines if "dice" in line]
