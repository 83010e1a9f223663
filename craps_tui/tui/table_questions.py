"""The fields of the "Make a table" form, and the conversion of its answers to and from house rules."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from craps_tui.files.rule_values import parse_rule_values, rules_to_values
from craps_tui.odds.edges import house_edge
from craps_tui.rules.amounts import minimum_stake, round_up_to_unit
from craps_tui.rules.catalog import SPOTS, is_offered
from craps_tui.rules.house import HOUSE_RULES, OPTIONAL_BETS, HouseRules
from craps_tui.rules.money import DOLLAR, dollars
from craps_tui.rules.payouts import make_bet
from craps_tui.rules.rule_types import BadRule, BadValue, FormSection, HouseRule, YesOrNo
from craps_tui.rules.table import Table


class FormFieldSpec(NamedTuple):
    """The description of one field in a form: its key, its label, a hint and any choices."""

    key: str
    label: str
    hint: str = ""
    choices: Mapping[str, str] = {}
    """The label of each value, if the field is a menu."""
    longest: int = 40


_TAKES = {f"takes-{name}": name for name in OPTIONAL_BETS}
"""The key of each yes-or-no field that asks whether the table offers a bet, mapped to that bet's name."""


def _fields_for(rule: HouseRule) -> list[FormFieldSpec]:
    if rule.key == "without":
        return [FormFieldSpec(key, OPTIONAL_BETS[name].label, choices=YesOrNo.choices) for key, name in _TAKES.items()]
    return [FormFieldSpec(rule.key, rule.label, rule.hint, rule.type.choices)]


RULE_FORM_SECTIONS = {
    section.value: [field for rule in HOUSE_RULES.values() if rule.section is section for field in _fields_for(rule)]
    for section in FormSection
}
"""The form's fields for the house rules, by heading."""
_COMMON_BETS = {"dont-pass": 0, "place-4": 25, "buy-4": 30, "field": 0, "hard-8": 0, "any-craps": 10}


def form_answers_for(rules: HouseRules) -> dict[str, str]:
    """Return the text of each form field for these rules."""

    def written(value: object) -> str:
        return ", ".join(map(str, value)) if isinstance(value, list) else "" if value is None else str(value).lower()

    values = rules_to_values(rules) | {key: bet not in rules.without for key, bet in _TAKES.items()}
    return {ask.key: written(values.get(ask.key)) for asks in RULE_FORM_SECTIONS.values() for ask in asks}


def parse_form_answers(answers: Mapping[str, str], start: HouseRules) -> tuple[HouseRules | None, dict[str, str]]:
    """Parse the form's answers.

    Return the rules or None, and any errors by field. An empty answer means the default.
    """
    values = parse_rule_values([("without", [bet for key, bet in _TAKES.items() if answers.get(key) == "false"])])
    mistakes = {}
    for key, answer in answers.items():
        try:
            values |= parse_rule_values([(key, answer)] if answer.strip() and key not in _TAKES else [])
        except BadValue as mistake:
            mistakes[key] = f"This {mistake.fault}"
    try:
        return None if mistakes else HouseRules(**values), mistakes
    except BadValue as mistake:
        changed = [key for key, value in values.items() if value != getattr(start, key)]
        blamed = (key for key in changed if _mistake_in(values | {key: getattr(start, key)}) != str(mistake))
        key = next(blamed, mistake.key)
        subject = "This" if key == mistake.key else f"The {mistake.key}"
        return None, {key: f"{subject} {mistake.fault}".replace("_", " ")}


def _mistake_in(values: dict[str, Any]) -> str:
    try:
        HouseRules(**values)
    except BadRule as mistake:
        return str(mistake)
    return ""


def common_bet_edges(rules: HouseRules) -> Iterator[tuple[str, Fraction | None]]:
    """Yield the name and the house edge of a few common bets. The edge is None if the table does not offer the bet."""
    table = Table(rules)
    for bet, usual in _COMMON_BETS.items():
        stake = round_up_to_unit(table, bet, max(usual * DOLLAR, minimum_stake(table, bet)))
        name = f"{dollars(stake)} {SPOTS[bet].name}" if SPOTS[bet].kind.rule == "number" else SPOTS[bet].name
        yield name, house_edge(make_bet(bet, stake, rules), rules) if is_offered(SPOTS[bet], rules) else None
