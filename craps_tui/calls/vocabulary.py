"""The words of the table, as data. Apostrophes are left out, since calls are read without them."""

from typing import NamedTuple

from craps_tui.calls.phrases import Amount
from craps_tui.rules.catalogue import SPOTS, bet_on
from craps_tui.rules.dice import BOX_NUMBERS, DISTINCT_THROWS
from craps_tui.rules.money import DOLLAR


class Token(NamedTuple):
    """A word with its meaning. `kind` is a key of WORDS, or `number`, `spelled` or `amount`."""

    kind: str
    name: str = ""
    number: int = 0
    amount: Amount | None = None


# kind -> meaning -> the ways to say it
WORDS: dict[str, dict[str, str]] = {
    "bet": {
        "pass": "pass, pass line, passline, line, front line",
        "dont-pass": "dont pass, dont pass line, dp, back line, dark side, darkside, wrong side, dont side, donts",
        "field": "field",
        "any-7": "any seven, any 7, big red, big red 7",
        "any-craps": "any craps, any crap, craps, crap check, craps check",
        "two": "aces, snake eyes, snakeeyes",
        "three": "ace deuce, acey deucey",
        "yo": "yo, yo eleven, yo 11, yoleven",
        "twelve": "boxcars, box cars, midnight",
        "horn": "horn",
        "world": "world, whirl",
        "c-and-e": "c & e, c and e, ce, craps and eleven, craps & eleven, craps eleven",
        "hi-lo": "hi lo, hilo, high low, hi low",
        **{spot.id: spot.side_bet.spoken for spot in SPOTS.values() if spot.side_bet and spot.family == spot.id},
    },
    # A family needs a number to be a bet.
    "family": {
        "place": "place",
        "buy": "buy",
        "lay": "lay, laying, lay against",
        "lose": "place to lose, lose",
        "big": "big",
        "hard": "hard",
        "put": "put bet, put bets",
        "come": "come, come line, coming",
        "dont-come": "dont come, dc, dont coming, not coming",
        "hop": "hop, hopping, on the hop",
        "horn-high": "horn high, horn hi",
        **{spot.family: spot.side_bet.spoken for spot in SPOTS.values() if spot.side_bet and spot.family != spot.id},
    },
    "point": {
        "place": "place the point, place point",
        "buy": "buy the point, buy point",
        "lay": "lay the point, lay point",
    },
    "with point": {
        "yes": "including the point, with the point, point included",
        "no": "except the point, without the point, less the point, minus the point, excluding the point",
    },
    "odds": {"": "odds, free odds", "dont": "lay odds"},
    "group": {
        "across": "across, across the board, all the numbers",
        "inside": "inside, inside numbers",
        "outside": "outside, outside numbers",
        "even": "even, evens, even numbers",
        "hardways": "hardways, hard ways",
        "every hardway": "all the hardways, all hardways, all the hard ways, all hard ways, each hardway, "
        "each hard way, every hardway, every hard way, each of the hardways",
        "hi-lo-yo": "hi lo yo, high low yo, hilo yo, hi low yo",
        "small-tall-all": "ats, all tall small, all tall and small, small tall all, small all tall, small tall and all",
        "props": "props, prop bets, one roll bets",
        "all": "all, everything, me, im, i am, my bets, all my bets",
        "three-way craps": "three way craps, 3 way craps",
        "sevens": "hop the sevens, hop sevens, hop the 7s, hop 7s, sevens, three way seven, three way red",
    },
    "order": {
        "down": "down, remove, pull, clear",
        "off": "off, not working",
        "off-come-out": "off come out, off comeout, off on the come out, off on the comeout, off on come out, "
        "off on the come outs, off on come outs, off for the come out, off for the comeout, off during the come out, "
        "not working on the come out, not working on the comeout",
        "working": "working, work, works, working on the come out, working on the comeout, on for the come out",
        "normal": "normal",
    },
    "manner": {
        "press": "press, raise, increase, full press, double my, double the",
        "parlay": "parlay, power press, let it ride, stack",
        "make": "make, set",
        "bring": "bring",
        "reduce": "reduce, lower, regress, drop, cut",
        "halve": "halve",
    },
    "call": {
        "roll": "roll, shoot, throw, roll em, roll them, roll again",
        "undo": "undo",
        "redo": "redo",
        "status": "status",
        "same bet": "same bet, same bets, collect, pay me, leave it, leave it up, same, pay it, take the money, "
        "take the win, take my money, take my winnings, take the winnings, ill take the money, keep it, keep it up",
        "same layout": "same layout, same setup, same set up, same spread, set me back up, set me up again",
        "rebuy": "rebuy, buy in, change only, just change",
        "colour up": "colour up, color up, colour me up, color me up, colour, color, colour in, color in, "
        "colour coming in, color coming in, cash out",
        "rebet": "rebet, repeat",
        "double up": "double up",
        "no action": "no action",
        "move": "move, switch",
    },
    "to": {
        "to": "to, look like, up to, down to, back to, over to, go to, go up to, go down to, going to",
        "to-win": "to win",
    },
    "for": {"": "for, by"},
    "on": {"": "on, back on, in the"},
    "and": {"": "and, &, /"},
    "it": {"": "it, that"},
    "each": {"": "each, apiece, a piece"},
    "take": {"": "take, ill take"},
    "keep": {"": "keep, leave"},
    "dollars": {"": "dollars, dollar, bucks, buck"},
    "measure": {"minimums": "min, minimum, table minimum", "units": "unit, units", "times": "x, times"},
    "padding": {
        "small words": "bet, bets, the, a, an, with, of, add, dice, both",
        # These speak of a bet that is there already, so the grammar asks whether they name a change to it.
        "mine": "my, turn",
        "is": "is, are",
        "asking": "give me, gimme, toss me, toss in, throw me, throw in, i want, id like, i would like, ill have",
        "asking nicely": "please, thanks, thank you, can i get, can i have, could i get, let me get, let me have",
    },
    # What these mean depends on the rest of the sentence: see rewording.py.
    "behind": {"": "behind"},
    "against": {"": "against"},
    "no": {"": "no"},
    "put": {"": "put"},
    "pick": {"": "pick, picking"},
    "back": {"": "back, backing"},
    "red": {"": "red"},
    "half": {"": "half, in half, by half"},
    "easy": {"": "easy, soft"},
    "hardway": {"": "hardway, hard way"},
}

AMOUNT_WORDS = {
    "max": Amount("max"),
    "maximum": Amount("max"),
    "max out": Amount("max"),
    "full": Amount("max"),
    "single": Amount("times", 1),
    "double": Amount("times", 2),
    "triple": Amount("times", 3),
}
CHIP_NAMES = {"nickel": 5, "dime": 10, "quarter": 25, "green": 25, "black": 100, "purple": 500, "white": 1, "reds": 5}
_PLURALS = {"fours": 4, "fives": 5, "sixes": 6, "eights": 8, "nines": 9, "tens": 10}

_SCALES = {"hundred": 100, "thousand": 1000, "grand": 1000, "k": 1000}
_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TEENS = "sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_SMALL} {_TEENS}".split(), 1)}
NUMBER_WORDS |= {word: n * 10 for n, word in enumerate(_TENS.split(), 2)}

NOT_IN_THIS_GAME = {
    "cash": 'Say "change only" for more chips, or "colour up" to have yours counted.',
    **dict.fromkeys(("dealer", "dealers", "tip", "boys", "crew", "way"), "These dealers take no tips or two-way bets."),
    "point": 'Say "place the point", or name the number.',
    "help": 'Try "pass 10", "odds max", "$44 inside", "press the 6", "6 and 8 off" or "take me down".',
}

PROP_ON = {2: "two", 3: "three", 7: "any-7", 11: "yo", 12: "twelve"}
NUMBER_GROUPS = {"across": BOX_NUMBERS, "inside": (5, 6, 8, 9), "outside": (4, 5, 9, 10), "even": (4, 6, 8, 10)}


def hop_group(total: int, is_easy: bool = False) -> str:
    return "sevens" if total == 7 else f"hop the {'easy ' * is_easy}{total}s"


# The groups whose amount is shared among their bets.
SHARED = {name: tuple(bet_on("place", n) for n in numbers) for name, numbers in NUMBER_GROUPS.items()} | {
    "three-way craps": ("two", "three", "twelve"),
    "hi-lo-yo": ("two", "twelve", "yo"),
    "small-tall-all": ("all-small", "all-tall", "make-em-all"),
    **{
        hop_group(total, is_easy): tuple(
            bet_on("hop", *throw.faces)
            for throw, _ in DISTINCT_THROWS
            if throw.total == total and not (is_easy and throw.is_hard)
        )
        for total in range(4, 11)
        for is_easy in (False, True)
    },
}


def _phrasebook() -> dict[tuple[str, ...], Token]:
    said: dict[tuple[str, ...], Token] = {(bet,): Token("bet", bet) for bet in SPOTS}
    said |= {
        tuple(way.split()): Token(kind, meaning)
        for kind, meanings in WORDS.items()
        for meaning, ways in meanings.items()
        for way in ways.split(", ")
    }
    said |= {tuple(way.split()): Token("amount", amount=amount) for way, amount in AMOUNT_WORDS.items()}
    said |= {(word,): Token("spelled", number=n) for word, n in NUMBER_WORDS.items()}
    said |= {(word,): Token("scale", number=n) for word, n in _SCALES.items()}
    for name, value in CHIP_NAMES.items():
        said[name,] = Token("chip", "one", value * DOLLAR)
        said[f"{name.removesuffix('s')}s",] = Token("chip", "several", value * DOLLAR)
    said |= {(word,): Token("plural", number=n) for name, n in _PLURALS.items() for word in (name, f"{n}s")}
    # A number tells these bare words from their longer namesakes.
    said |= {("up",): Token("manner", "press", 1), ("dont",): Token("bet", "dont-pass", 1)}
    return said


PHRASEBOOK = _phrasebook()
LONGEST_PHRASE = max(map(len, PHRASEBOOK))
KNOWN_WORDS = sorted({word for phrase in PHRASEBOOK for word in phrase})
# A slip for a chip's name or for padding is as likely some other word: `back` is not `black`.
WORTH_SUGGESTING = list(
    dict.fromkeys(
        word
        for phrase, token in PHRASEBOOK.items()
        for word in phrase
        if token.kind not in ("chip", "padding") and word.isalpha()
    )
)
