"""The rules drill, which asks whether a bet can be made or taken down, who handles it, and which rolls decide it."""

from collections.abc import Iterator
from functools import partial

from craps_tui.game.narration import narrate
from craps_tui.rules.actions import Action, BetStatusChange, BetStatusVerb, Wager
from craps_tui.rules.amounts import default_bet_amount
from craps_tui.rules.bet import Bet
from craps_tui.rules.catalog import SPOTS, BetId, make_bet_id, offered_place_buy_lay_names
from craps_tui.rules.dice import DISTINCT_THROWS, TOTALS, Throw
from craps_tui.rules.engine import apply
from craps_tui.rules.legality import check_offered, require_bet
from craps_tui.rules.prose import join_words
from craps_tui.rules.refusal import Refusal
from craps_tui.rules.settlement import is_working, settle
from craps_tui.rules.states import BettingWindow
from craps_tui.rules.table import Table
from craps_tui.training.drills.drill import Exercise, QuestionBuilder
from craps_tui.training.drills.question import DrillQuestion, MultipleChoice
from craps_tui.training.skills import Skill

_YES_NO = ("yes", "no")
_FATES = {"won": "wins", "lost": "loses", "moved": "moves", "": "stays", "returned": "returned"}
_OPEN = {
    BettingWindow.ALWAYS: "at any time",
    BettingWindow.COME_OUT: "when the puck is OFF",
    BettingWindow.POINT: "when the puck is ON",
}
_HANDLERS = {
    "player": ("you", "You can reach that spot, so you put the chips there yourself."),
    "dealer": ("dealer", "You put your chips in the Come and tell the dealer what you want."),
    "stickman": ("stickman", "You toss your chips to the middle of the table and tell the stickman what you want."),
}
# The bets to ask about at levels 1, 2 and 3.
_RIGHT_SIDE = (("pass", "odds"), ("pass", "come", "odds"), ("pass", "come", "odds"))
_DONT_SIDE = (("dont-pass", "dont-come"),) * 3
_NUMBER_BETS = (("place",), ("place", "field", "buy", "lay", "hard"), ("place", "buy", "lay", "hard", "come odds"))
_ANY = (
    _RIGHT_SIDE[0] + _NUMBER_BETS[0],
    *(_RIGHT_SIDE[level] + _DONT_SIDE[level] + _NUMBER_BETS[level] for level in (1, 2)),
)


def _make_random_bet(builder: QuestionBuilder, by_level: tuple[tuple[str, ...], ...]) -> BetId:
    """Make a random bet, perhaps followed by some rolls, and return the bet's id."""
    family = builder.pick(by_level[builder.level - 1])
    if family.endswith("odds"):
        flat = builder.make_line_bet_with_point("come" if family == "come odds" else "pass", builder.pick_box_number())
        odds = builder.add_random_odds(flat)
        if family == "come odds" and builder.table.point and builder.pick([False, True]):
            builder.play(builder.pick_roll(builder.table.point))
        return odds
    if family.endswith(("pass", "come")) and builder.pick([False, True]):
        return builder.make_line_bet_with_point(family, builder.pick_box_number())
    if family.endswith("come") or (not family.endswith("pass") and builder.pick([False, True])):
        builder.set_point()
    bet = (
        family
        if family in SPOTS
        else make_bet_id(family, builder.pick_number_for_bet_type(family, (6, 8) if builder.level == 1 else ()))
    )
    builder.bet(bet)
    return bet


def _can(builder: QuestionBuilder, text: str, action: Action, because: str, spot: BetId | None) -> DrillQuestion:
    try:
        apply(builder.table, action)
    except Refusal as refusal:
        return builder.make_question(text, MultipleChoice("no", _YES_NO), str(refusal), spot=spot)
    return builder.make_question(text, MultipleChoice("yes", _YES_NO), because, spot=spot)


def _can_make(builder: QuestionBuilder) -> DrillQuestion:
    bet = builder.pick(
        ["pass-odds", "place-6", "place-8", "come", "dont-come", "dont-pass", "field", "hard-8", "lay-4"][
            : 3 * builder.level
        ]
    )
    check_offered(SPOTS[bet], builder.rules)
    if builder.pick([False, True]):
        builder.bet("pass")
    if builder.pick([False, True]):
        builder.set_point()
    because = (
        "You have a Pass line bet, and a point is set."
        if SPOTS[bet].flat
        else f"You can make this bet {_OPEN[SPOTS[bet].kind.window]}."
    )
    text = f"Can you make a new {SPOTS[bet].name} bet right now?"
    return _can(builder, text, Wager(bet, default_bet_amount(builder.table, bet)), because, None)


def _can_order(builder: QuestionBuilder, verb: BetStatusVerb) -> DrillQuestion:
    bet = _make_random_bet(builder, _ANY)
    text = f"Can you {'take down' if verb == 'down' else 'turn off'} your {SPOTS[bet].name} bet right now?"
    because = {
        "down": "You can take down any bet, except a Pass line or Come bet that has a point.",
        "off": f"{join_words(['Odds', *offered_place_buy_lay_names(builder.rules)])} bets and hardways "
        "can be turned off at any time.",
    }
    return _can(builder, text, BetStatusChange(verb, (bet,)), because[verb], bet)


def _ask_who_handles(builder: QuestionBuilder) -> DrillQuestion:
    bet = _make_random_bet(
        builder,
        (
            ("pass", "odds", "place"),
            *[("come odds", "buy", "lay", "hard", "dont-pass", "yo", "horn", "odds", "field")] * 2,
        ),
    )
    who, why = _HANDLERS[SPOTS[bet].kind.handler]
    options = tuple(name for name, _ in _HANDLERS.values())
    return builder.make_question(
        f"At a real table, who puts your {SPOTS[bet].name} bet on its spot?",
        MultipleChoice(who, options),
        why,
        spot=bet,
    )


def _ask_what_happens(builder: QuestionBuilder, by_level: tuple[tuple[str, ...], ...]) -> DrillQuestion:
    spot = SPOTS[_make_random_bet(builder, by_level)]
    table, bet = builder.table, require_bet(builder.table, spot.id)
    roll = builder.pick_roll(
        builder.pick([7, 7, bet.number or 11, bet.number or 12, builder.pick(TOTALS), builder.pick(TOTALS)])
    )
    event = next((event for event in apply(table, roll)[1] if event.bet == bet.id), None)
    fate = _FATES.get(event.kind if event else "", "stays")
    told = narrate(event) if event else "This roll doesn't affect it."
    text = f"The roll is {roll.throw.first}-{roll.throw.second}. What happens to your {spot.name} bet?"
    return builder.make_question(
        text, MultipleChoice(fate, tuple(_FATES.values())), _describe_outcomes(table, bet), told, spot=bet.id, roll=roll
    )


def _describe_outcomes(table: Table, bet: Bet) -> str:
    """Return a sentence that lists the rolls on which the bet would win, lose or push now."""
    name = f"Your {bet.spot.name} bet"
    if not is_working(bet, table.state, table.rules):
        returned = ". You get it back if your Come bet wins or loses" if bet.spot.flat else ""
        return f"{name} is off during a come-out roll{returned}."
    fates = {throw: settle(bet, throw, table.state, table.rules)[0] for throw, _ in DISTINCT_THROWS}
    said = []
    for kind, verb in (("won", "wins on"), ("lost", "loses on"), ("pushed", "ties on")):
        if throws := {throw for throw, event in fates.items() if event and event.kind == kind}:
            said.append(f"{verb} {join_words(_name_throws(throws), 'or')}")
    moves = " Any other number becomes its point." if bet.spot.kind.rule == "line" and not bet.number else ""
    *first, last = said or [""]
    return f"{name} {', '.join([*first, f'and {last}' if first else last])}.{moves}"


def _name_throws(throws: set[Throw]) -> Iterator[str]:
    for total in sorted({throw.total for throw in throws}):
        ways = {throw for throw, _ in DISTINCT_THROWS if throw.total == total}
        way = "" if ways <= throws else "hard " if any(throw.is_hard for throw in ways & throws) else "easy "
        yield f"{way}{total}"


SKILLS = {
    Skill.WHEN: Exercise(_can_make),
    Skill.TAKING_DOWN: Exercise(partial(_can_order, verb="down")),
    Skill.TURNING_OFF: Exercise(partial(_can_order, verb="off")),
    Skill.WHO_HANDLES: Exercise(_ask_who_handles),
    Skill.LINE_ROLLS: Exercise(partial(_ask_what_happens, by_level=_RIGHT_SIDE)),
    Skill.NUMBER_ROLLS: Exercise(partial(_ask_what_happens, by_level=_NUMBER_BETS)),
    Skill.DONT_ROLLS: Exercise(partial(_ask_what_happens, by_level=_DONT_SIDE), 2),
}
