"""Converting games to and from the JSON in the database. Money is in cents. See docs/reference/files.md."""

import json
from dataclasses import replace
from typing import Any

from craps_tui.calls.history import OriginalBetAmounts, RecentRolls
from craps_tui.files.rule_values import rules_from_values, rules_to_values
from craps_tui.game.dice_source import DiceSource
from craps_tui.game.game import CrapsGame, Setup
from craps_tui.game.journal import JournalEntry, RollPosition
from craps_tui.game.seat import ActiveStrategy, Friend, Seat
from craps_tui.game.standings import Score, Standings
from craps_tui.game.tournament import TournamentRollSnapshot
from craps_tui.rules.dice import Throw
from craps_tui.rules.events import Event, Events
from craps_tui.rules.house import HouseRules
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.states import ComeOut, Point
from craps_tui.rules.table import Table
from craps_tui.strategy.memory import StrategyMemory
from craps_tui.strategy.parsing import parse_strategy

DECODE_ERRORS = (ValueError, LookupError, TypeError, AttributeError)
"""The exceptions that loading damaged JSON can raise."""
_dump = json.JSONEncoder(separators=(",", ":")).encode
ENTRY_COLUMNS = "call, events, point, rack, net, roll, shooter, roll_of_hand, die1, die2"


def dump_setup(setup: Setup) -> str:
    """Return a game's setup as JSON. Recorded dice are stored separately."""
    rules = rules_to_values(setup.rules)
    data = {"title": setup.title, "rules": rules, "bankroll": setup.bankroll, "seed": setup.dice.seed}
    return _dump(data | ({"tournament": setup.tournament, "real_dice": setup.real_dice} if setup.tournament else {}))


def load_setup(text: str, recorded: bytes | None) -> Setup:
    """Return the setup that `dump_setup` wrote, with the game's recorded dice if it has any."""
    data = json.loads(text)
    setup = Setup(rules_from_values(data["rules"]), data["bankroll"], data["title"], DiceSource(data["seed"], recorded))
    return setup._replace(tournament=data.get("tournament", 0), real_dice=data.get("real_dice", False))


def dump_state(game: CrapsGame, other_players_json: str | None = None) -> str:
    """Return a game's state as JSON.

    To avoid encoding the other players again, pass an earlier result of `dump_other_players` as `other_players_json`.
    """
    dice = {"thrown": game.dice.thrown, "go_on": game.dice.go_on}
    own: dict[str, Any] = {
        "step": game.seat.cursor,
        **dice,
        "counts": game.counts._asdict(),
        **_plain_recent(game.recent),
    }
    own |= game.extras
    if orders := game.auto_bet:
        own["orders"] = _plain_plan(orders) | {"net_at_start": orders.net_at_start, "is_due": orders.is_due}
    if game.is_over and (last := game.latest_roll):
        tables = [(position, table_to_dict(table)) for position, table in last.tables.items()]
        own["last_roll"] = {"start": table_to_dict(last.own_start), "tables": tables}
    state = _dump(own)
    other_players_json = dump_other_players(game) if other_players_json is None else other_players_json
    return f"{state[:-1]},{other_players_json[1:]}" if other_players_json else state  # merge the two JSON objects


def dump_other_players(game: CrapsGame) -> str:
    """Return the other players and the standings as JSON, or an empty string if the player is alone."""
    players = list(map(_plain_player, game.others))
    return (
        _dump({"players": players, "shooter": game.shooter, "standings": game.standings._asdict()}) if players else ""
    )


def restore_state(game: CrapsGame, text: str) -> None:
    """Set a game's state from the JSON that `dump_state` wrote. The game's undo steps must be loaded already."""
    data = json.loads(text)
    game.seat.cursor = range(len(game.seat.steps))[data["step"]]
    game.dice = game.dice._replace(thrown=data["thrown"], go_on=data["go_on"])
    game.counts = RollPosition(**data["counts"])
    game.seat.recent = _recent(data)
    game.extras = {key: data[key] for key in ("shared",) if data.get(key)}
    if orders := data.get("orders"):
        plan = _plan(orders, game.setup.rules)
        game.seat.plan = replace(plan, net_at_start=orders["net_at_start"], is_auto_bet=True, is_due=orders["is_due"])
    if last := data.get("last_roll"):
        tables = {position: _table(table, game.setup.rules) for position, table in last["tables"]}
        game.latest_roll = TournamentRollSnapshot(_table(last["start"], game.setup.rules), tables)
    if "players" in data:
        game.others = [_player(each, game.setup.rules) for each in data["players"]]
        game.shooter, standings = data["shooter"], data["standings"]
        scores = tuple(Score(*figures)._replace(path=tuple(path)) for *figures, path in standings["scores"])
        game.standings = Standings(scores, standings["rolls"], standings["step"])


def _plain_player(seat: Seat) -> dict[str, Any]:
    place = {"position": seat.position, "tables": list(map(table_to_dict, seat.steps)), **_plain_recent(seat.recent)}
    return (_plain_plan(seat.plan) if seat.plan else {"friend": seat.name}) | place


def _player(data: dict[str, Any], rules: HouseRules) -> Seat:
    tables = [_table(each, rules) for each in data["tables"]]
    seat = Seat(tables, data["position"], len(tables) - 1, _recent(data))
    return replace(seat, friend=Friend(data["friend"])) if "friend" in data else replace(seat, plan=_plan(data, rules))


def _plain_plan(plan: ActiveStrategy) -> dict[str, Any]:
    plain: dict[str, Any] = {
        "name": plan.strategy.name,
        "text": plan.strategy.text,
        "memory": {field: value for field, value in plan.memory._asdict().items() if value is not None},
        "ended": plan.ended,
    }
    if plan.renewed:
        plain |= {"renewed": plan.renewed, "renewed_at": plan.renewed_at}
    return plain


def _plan(data: dict[str, Any], rules: HouseRules) -> ActiveStrategy:
    memory = StrategyMemory(**{field: _lists_to_tuples(value) for field, value in data["memory"].items()})
    plan = ActiveStrategy(
        parse_strategy(data["name"], data["text"], rules, in_tournament=True), memory, ended=data["ended"]
    )
    return replace(plan, renewed=tuple(data.get("renewed", ())), renewed_at=data.get("renewed_at", 0))


def _lists_to_tuples(value: Any) -> Any:
    return tuple(map(_lists_to_tuples, value)) if isinstance(value, list) else value


def _plain_recent(recent: RecentRolls) -> dict[str, Any]:
    return {
        "latest_roll": _plain(recent.roll),
        "latest_losses": _plain(recent.losses),
        "seven_out": dict(recent.seven_out),
        "lost_stakes": dict(recent.lost_stakes),
        "openings": list(map(dict, recent.openings)),
    }


def _recent(data: dict[str, Any]) -> RecentRolls:
    seven_out, lost_stakes = (tuple(data[key].items()) for key in ("seven_out", "lost_stakes"))
    openings = OriginalBetAmounts(*(tuple(stakes.items()) for stakes in data.get("openings", ())))
    roll, losses = _events(data["latest_roll"]), _events(data["latest_losses"])
    return RecentRolls(roll, losses, seven_out, lost_stakes, openings=openings)


def load_notices(state: str) -> list[str]:
    """Return any messages for the player that were added to a saved game's JSON when its format was upgraded."""
    return list(map(str, json.loads(state).get("notices", ())))


def dump_table(table: Table) -> str:
    """Return a table as JSON, without its house rules."""
    return _dump(table_to_dict(table))


def load_table_json(text: str, rules: HouseRules) -> Table:
    """Return the table that `dump_table` wrote."""
    return _table(json.loads(text), rules)


def table_to_dict(table: Table) -> dict[str, Any]:
    """Return a table as data that JSON can hold, without its house rules."""
    state = table.state
    data: dict[str, Any] = {"point": state.point, "rack": table.rack, "buy_ins": table.buy_ins}
    if isinstance(state, ComeOut):
        data |= {"new_shooter": state.new_shooter, "after_seven": state.after_seven}
    data["bets"] = [(bet.id, bet.stake, bet.number, bet.working, sorted(bet.hits)) for bet in table.bets]
    if table.crew:
        data["crew"] = [(bet.id, bet.stake, bet.number) for bet in table.crew]
    return data


def _table(data: dict[str, Any], rules: HouseRules) -> Table:
    state = Point(data["point"]) if data["point"] else ComeOut(data["new_shooter"], data["after_seven"])
    bets = tuple(
        make_bet(bet, stake, rules, number, working, frozenset(hits))
        for bet, stake, number, working, hits in data["bets"]
    )
    crew = tuple(make_bet(bet, stake, rules, number) for bet, stake, number in data.get("crew", ()))
    return Table(rules, state, bets, data["rack"], data["buy_ins"], crew)


def entry_to_row(entry: JournalEntry) -> tuple[Any, ...]:
    """Return a journal entry as the values of ENTRY_COLUMNS."""
    dice = (entry.throw.first, entry.throw.second) if entry.throw else (None, None)
    return (entry.call, _dump(_plain(entry.events)), entry.point, entry.rack, entry.net, *entry.counts, *dice)


def load_entry(row: tuple[Any, ...]) -> JournalEntry:
    """Return the journal entry for the values of ENTRY_COLUMNS."""
    call, events, point, rack, net, roll, shooter, of_hand, first, second = row
    throw = Throw(first, second) if first else None
    return JournalEntry(
        call, _events(json.loads(events)), point, rack, net, RollPosition(roll, shooter, of_hand), throw
    )


def _plain(events: Events) -> list[dict[str, Any]]:
    return [{key: value for key, value in zip(Event._fields, event, strict=True) if value} for event in events]


def _events(plain: list[dict[str, Any]]) -> Events:
    return tuple([Event(**fields) for fields in plain])
