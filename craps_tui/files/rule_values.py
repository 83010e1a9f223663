"""House rules as people write them: in TOML, after `--rule`, and on a script's `table` line."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from typing import Any

from craps_tui.rules.house import LIMITS, OPTIONAL_BETS, PAY_TABLES, PROP_PAYOUTS, BadRule, BadValue, HouseRules, Payout
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars, read_amount
from craps_tui.rules.prose import did_you_mean, listed, quoted

KEYS = tuple(field.name for field in fields(HouseRules))
_ALWAYS_WRITTEN = KEYS[: KEYS.index("auto_buy")]
"""The keys that every release reads."""
_MAY_BE_UNSET = tuple(field.name for field in fields(HouseRules) if field.default is None)
_UNSET = "default"
_PAYOUT = re.compile(
    r"(?P<pays>(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.\d{1,2})?)"
    r"(?:[ -]?(?P<word>:|/|to|for)[ -]?(?P<per>[1-9]\d{0,3})|x)?",
    re.ASCII,
)
_MOST_PER = 9999
"""The most that the pattern reads after the colon, which is how a payout is saved."""
_MULTIPLES = {"double": 2, "triple": 3}
_YES_NO = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_NICKNAMES = {"min": "minimum", "max": "maximum", "field_2": "field_two", "field_12": "field_twelve"}


def _whole_dollars(value: object) -> Cents:
    amount = read_amount(str(value))
    if amount is None or amount % DOLLAR:
        raise ValueError("whole dollars")
    return amount


def read_bankroll(value: str) -> Cents:
    try:
        if DOLLAR <= (bankroll := _whole_dollars(value)) <= LARGEST_AMOUNT:
            return bankroll
    except ValueError:
        pass
    raise BadRule(f"A bankroll is whole dollars from $1 to {dollars(LARGEST_AMOUNT)}, not {quoted(value)}.")


def _payout(value: object) -> Payout:
    text = " ".join(str(value).lower().split())
    if text in _MULTIPLES:
        return _MULTIPLES[text]
    if not (match := _PAYOUT.fullmatch(text)):
        raise ValueError("a payout")
    odds = Fraction(match["pays"].replace(",", "")) / int(match["per"] or 1)
    if match["word"] == "for":  # which counts the stake
        odds -= 1
    if odds.denominator > _MOST_PER:
        raise ValueError("a simpler payout")
    return odds.numerator if odds.denominator == 1 else odds


def _whole_payout(value: object) -> int:
    with suppress(ValueError):
        if isinstance(odds := _payout(value), int):
            return odds
    raise ValueError("a whole number, what it pays to 1")


def _payouts(value: object) -> tuple[int, ...]:
    parts = value if isinstance(value, list | tuple) else re.split(r"[,/ ]+", str(value).strip("[] "))
    try:
        return tuple(map(_whole_payout, parts))
    except ValueError:
        raise ValueError("a list of whole payouts (to have no such bet, name it in without)") from None


def _bar(value: object) -> int:
    if (total := {"2": 2, "two": 2, "aces": 2, "12": 12, "twelve": 12}.get(_word(value))) is None:
        raise ValueError("12 or 2")
    return total


def _optional_bets(value: object) -> tuple[str, ...]:
    """In one order, so that two tables without the same bets are equal."""
    if isinstance(value, list | tuple):
        names = set(map(_word, value))
    else:
        text = re.sub(r"small[ _,]+tall[ _,]+all", "small-tall-all", str(value).lower())
        names = set(re.findall(r"[^\s,\[\]\"']+", text)) - {"none"}
    return (*(name for name in OPTIONAL_BETS if name in names), *sorted(names.difference(OPTIONAL_BETS)))


def _yes_or_no(value: object) -> bool:
    if (answer := _YES_NO.get(str(value).strip().lower())) is None:
        raise ValueError("true or false")
    return answer


def _word(value: object) -> str:
    return re.sub(r"[ _]+", "-", str(value).strip().lower())


def _odds(value: object) -> str:
    text = str(value).strip().lower().replace("×", "x").removesuffix("odds").strip()
    if re.fullmatch(r"3x?[-/ ,]*4x?[-/ ,]*5 ?x", text) or text in ("3-4-5", "3/4/5"):
        return "3-4-5x"
    if three := re.fullmatch(r"(\d+)x?[-/ ,]+(\d+)x?[-/ ,]+(\d+) ?x?", text, re.ASCII):
        return f"{'-'.join(each.lstrip('0') or '0' for each in three.groups())}x"
    if _word(text) == "full-double":
        return "full-double"
    match = re.fullmatch(r"0*(\d+) ?x?", text, re.ASCII)
    return f"{match[1]}x" if match else {"single": "1x", "double": "2x", "triple": "3x"}.get(text, text)


_READERS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(LIMITS, _whole_dollars),
    **dict.fromkeys(("field_two", "field_twelve"), _whole_payout),
    **dict.fromkeys(PROP_PAYOUTS, _payout),
    **dict.fromkeys(PAY_TABLES, _payouts),
    **dict.fromkeys(("put_bets", "auto_buy"), _yes_or_no),
    "bar": _bar,
    "without": _optional_bets,
    "odds": _odds,
}


def read_rules(written: Iterable[tuple[str, object]]) -> dict[str, Any]:
    """Keys and values as written, made into fields of HouseRules."""
    values = {}
    for name, value in written:
        key = _word(name).replace("-", "_")
        if key not in KEYS:
            hint = did_you_mean(_NICKNAMES.get(key, key), KEYS, f"The keys are {listed(KEYS)}.")
            raise BadRule(f"{quoted(name)} is not a house rule. {hint}")
        is_unset = key in _MAY_BE_UNSET and (value is None or _word(value) == _UNSET)
        try:
            values[key] = None if is_unset else _READERS.get(key, _word)(value)
        except ValueError as wanted:
            shown = str(value).lower() if isinstance(value, bool) else str(value)
            raise BadValue(key, f"must be {wanted}, not {quoted(shown)}.") from None
    return values


def read_settings(text: str) -> dict[str, Any]:
    """Fields of HouseRules, from text such as `minimum=10 vig=on-win`."""
    before, *parts = re.split(r"(?<![\w-])([A-Za-z][\w-]*)\s*=", text)
    if before.strip() or not parts:
        raise BadRule(f"{quoted(text)} is not KEY=VALUE. Write, for example, minimum=10.")
    return read_rules(zip(parts[::2], (value.strip(" \t,\"'") for value in parts[1::2]), strict=True))


def rule_values(rules: HouseRules) -> dict[str, Any]:
    """Every rule as a table file would have it. One that is unset, and follows another, is None."""
    return {key: _written(key, getattr(rules, key)) for key in KEYS}


def _written(key: str, value: object) -> object:
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else f"{value.numerator}:{value.denominator}"
    if isinstance(value, int) and key in LIMITS:
        return value // DOLLAR
    return list(value) if isinstance(value, tuple) else value


def rules_from(values: dict[str, Any]) -> HouseRules:
    """House rules from a table file's values, such as `rule_values` gives. A key that is left out has its default."""
    return HouseRules(**read_rules(values.items()))


def changed_keys(rules: HouseRules) -> list[str]:
    """The keys whose values are not the standard table's."""
    return [field.name for field in fields(rules) if getattr(rules, field.name) != field.default]


def keys_to_save(rules: HouseRules) -> list[str]:
    """The keys for a saved game or a script. A later key is left out at its default, so older releases can read it."""
    return list(dict.fromkeys((*_ALWAYS_WRITTEN, *changed_keys(rules))))


def settings(rules: HouseRules, keys: Iterable[str] = KEYS) -> str:
    """Rules as the text that `read_settings` reads."""
    values = {key: _UNSET if value is None else str(value).lower() for key, value in rule_values(rules).items()}
    return " ".join(key + "=" + re.sub("[ ']", "", values[key]) for key in keys)
