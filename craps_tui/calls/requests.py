"""Canonical calls that ask something of the game rather than of the table."""

from enum import StrEnum


class Request(StrEnum):
    ROLL = "roll"
    UNDO = "undo"
    REDO = "redo"
    STATUS = "status"
    COLOUR_UP = "colour up"
