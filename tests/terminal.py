"""A program in a real pty, and the screen that it has drawn."""

import os
import select
import struct
import subprocess
import time
from contextlib import suppress

import pyte


class Terminal:
    def __init__(self, command, size=(80, 24), cwd=None, **env):
        import fcntl
        import pty
        import termios

        self.fd, self.tty = pty.openpty()
        fcntl.ioctl(self.tty, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.modes = termios.tcgetattr(self.tty)
        self._screen = pyte.Screen(*size)
        self.output, self._drawn = b"", 0
        self._stream = pyte.ByteStream(self._screen)
        self.program = subprocess.Popen(
            command,
            stdin=self.tty,
            stdout=self.tty,
            stderr=self.tty,
            cwd=cwd,
            env={**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8", **env},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.program.kill()
        self.program.wait()
        for fd in (self.fd, self.tty):
            with suppress(OSError):
                os.close(fd)

    @property
    def screen(self):
        """Drawing is slow, so it waits until someone looks."""
        self._stream.feed(self.output[self._drawn :])
        self._drawn = len(self.output)
        return self._screen

    @property
    def is_cooked(self):
        """Whether the terminal still makes a signal of ctrl+c."""
        import termios

        return bool(termios.tcgetattr(self.fd)[3] & termios.ISIG)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, text):
        os.write(self.fd, text.encode())

    def read(self, timeout):
        """The next output, not drawn."""
        return os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], timeout)[0] else b""

    def draw(self, data):
        self.output += data

    def wait_until(self, happened, seconds=30):
        deadline = time.monotonic() + seconds
        while True:
            while (data := self.read(0.02)) and time.monotonic() < deadline:
                self.draw(data)
            if happened():
                return
            assert time.monotonic() < deadline, self.text

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text)

    def wait_for_exit(self):
        self.wait_until(lambda: self.program.poll() is not None)
        self.wait_until(lambda: True)
        return self.program.returncode

    @property
    def is_sane(self):
        """Whether the terminal is as it was found: its modes, its own screen, a cursor and no mouse reports."""
        import termios

        last = self.output.rfind
        undone = all(last(b"\x1b[?%dl" % mode) > last(b"\x1b[?%dh" % mode) for mode in (1049, 1003))
        return undone and last(b"\x1b[?25h") > last(b"\x1b[?25l") and termios.tcgetattr(self.fd) == self.modes
