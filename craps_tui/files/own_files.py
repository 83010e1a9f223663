"""The folders that hold a player's own strategies and tables."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from craps_tui.files.text_files import UnusableFile
from craps_tui.rules.prose import printable

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows reserves these names


class PlayerFolder(NamedTuple):
    """A folder of the player's own strategies or tables. Files are looked up by name, without the extension."""

    folder_name: str
    suffix: str

    @property
    def folder(self) -> Path:
        return data_folder() / self.folder_name

    def paths_by_name(self) -> dict[str, Path]:
        """Return each file's path by its lowercase name. Hidden files and backups are left out."""
        files = (path for path in sorted(self.folder.glob("[!.]*")) if path.is_file() and not path.name.endswith("~"))
        return {printable(path.stem.lower()): path for path in files}

    def write(self, name: str, text: str) -> None:
        """Write a file atomically, replacing any file with that name. Raise UnusableFile if that fails."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            draft = self.folder / f".{name}"
            draft.write_text(text, encoding="utf-8")
            draft.replace(self.paths_by_name().get(name, self.folder / f"{name}{self.suffix}"))
        except OSError as error:
            raise UnusableFile(
                f"Can't write to {self.folder}: {error.strerror}. Fix that, or set CRAPS_HOME to another folder."
            ) from None


def safe_file_name(words: str, example: str) -> str:
    """Return words as a lowercase file name with hyphens.

    Raise UnusableFile if the name is not safe on every system.
    """
    name = "-".join(words.lower().split())
    if not re.fullmatch(r"\w[\w-]{0,39}", name) or _DEVICES.fullmatch(name):
        raise UnusableFile(f"Use up to 40 letters, digits and hyphens for the name, such as {example}.")
    return name


def data_folder() -> Path:
    """Return the folder for the player's data: CRAPS_HOME if it is set, and otherwise the system's usual place."""
    if home := os.environ.get("CRAPS_HOME"):
        return Path(home).expanduser()
    return user_data_path("craps-tui", appauthor=False)
