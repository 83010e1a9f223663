"""The slowest call that can be typed, beside one frame."""

import random
import time
from contextlib import suppress

from benchmarks.result import against
from craps_tui.calls.forms import call_grammar, load_call_patterns
from craps_tui.calls.lines import LONGEST_CALL, MAX_CALL_WORDS
from craps_tui.calls.parser import parse_call
from craps_tui.rules.house import HouseRules
from craps_tui.rules.refusal import Refusal

FRAME = 1 / 60
PIECES = [f"{word} " for word in call_grammar().known_words] + list("9$,-aé骰")
PIECES += ["6 and ", "$5 yo ", "yo+", "6 off + ", "$32 across+", "place 6 8 12+", "6, ", "hop, ", "no 4, come 5, "]


def measure():
    chance = random.Random(1)
    salads = ("".join(chance.choices(PIECES, k=LONGEST_CALL)) for _ in range(300))
    texts = [*(piece * (LONGEST_CALL // len(piece)) for piece in PIECES), *(text[:LONGEST_CALL] for text in salads)]

    # A call of more words than the limit is refused at once, so the slowest are at that limit.
    texts += [" ".join(text.split()[:length]) for text in texts for length in (16, MAX_CALL_WORDS)]
    texts += [" and ".join(chance.sample([form.example for form in load_call_patterns()], 9)) for _ in range(100)]

    def seconds(text):
        parse_call.cache_clear()
        start = time.perf_counter()
        with suppress(Refusal):
            parse_call(text.rstrip("+"), HouseRules())
        return time.perf_counter() - start

    slowest = max(min(seconds(text) for _ in range(3)) for text in texts)
    yield against("the slowest call to parse, against a frame", slowest, FRAME, 0.5)
