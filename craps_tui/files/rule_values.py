"""Converting house rules to and from text and plain data, for table files, `--rule`, scripts and saved games."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from craps_tui.rules.house import HOUSE_RULES, HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars
from craps_tui.rules.prose import did_you_mean, join_words, quoted
from craps_tui.rules.rule_types import BadRule, BadValue, WholeDollars, normalize_word

RULE_KEYS = tuple(HOUSE_RULES)
_UNSET = "default"
_NICKNAMES = {"min": "minimum", "max": "maximum", "field_2": "field_two", "field_12": "field_twelve"}


def parse_bankroll(value: str) -> Cents:
    """Parse a bankroll that is written in dollars. Raise BadRule if it is not a whole amount within the limits."""
    with suppress(ValueError):
        if DOLLAR <= (bankroll := WholeDollars().parse(value)) <= LARGEST_AMOUNT:
            return bankroll
    raise BadRule(f"The bankroll must be in whole dollars, from $1 to {dollars(LARGEST_AMOUNT)}, not {quoted(value)}.")


def parse_rule_values(written: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Parse keys and values as a player wrote them. Return arguments for HouseRules, or raise BadRule."""
    values = {}
    for name, value in written:
        key = normalize_word(name).replace("-", "_")
        if not (rule := HOUSE_RULES.get(key)):
            hint = did_you_mean(_NICKNAMES.get(key, key), RULE_KEYS, f"The house rules are {join_words(RULE_KEYS)}.")
            raise BadRule(f"{quoted(name)} is not a house rule. {hint}")
        is_unset = rule.default is None and (value is None or normalize_word(value) == _UNSET)
        try:
            values[key] = None if is_unset else rule.type.parse(value)
        except ValueError as wanted:
            shown = str(value).lower() if isinstance(value, bool) else str(value)
            raise BadValue(rule, f"must be {wanted}, not {quoted(shown)}.") from None
    return values


def parse_rule_settings(text: str) -> dict[str, Any]:
    """Parse text such as `minimum=10 vig=on-win`. Return arguments for HouseRules, or raise BadRule."""
    before, *parts = re.split(r"(?<![\w-])([A-Za-z][\w-]*)\s*=", text)
    if before.strip() or not parts:
        raise BadRule(f"{quoted(text)} must be written as KEY=VALUE, such as minimum=10.")
    return parse_rule_values(zip(parts[::2], (value.strip(" \t,\"'") for value in parts[1::2]), strict=True))


def rules_to_values(rules: HouseRules) -> dict[str, Any]:
    """Return every rule's value as a table file would hold it. A rule that is not set is None."""
    values = {key: getattr(rules, key) for key in RULE_KEYS}
    return {key: None if value is None else HOUSE_RULES[key].type.serialize(value) for key, value in values.items()}


def rules_from_values(values: dict[str, Any]) -> HouseRules:
    """Return the HouseRules for a table file's values, or raise BadRule. A missing key gets its default."""
    return HouseRules(**parse_rule_values(values.items()))


def nonstandard_rule_keys(rules: HouseRules) -> list[str]:
    """Return the keys of the rules that differ from the standard table's."""
    return [key for key, rule in HOUSE_RULES.items() if getattr(rules, key) != rule.default]


def format_rule_settings(rules: HouseRules, keys: Iterable[str] = RULE_KEYS) -> str:
    """Return rules as text, such as `minimum=10 vig=on-win`, which `parse_rule_settings` can read back."""
    values = {key: _UNSET if value is None else str(value).lower() for key, value in rules_to_values(rules).items()}
    return " ".join(key + "=" + re.sub("[ ']", "", values[key]) for key in keys)
