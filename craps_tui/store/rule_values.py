"""House rules as people write them: in TOML, after `--rule`, and on a script's `table` line."""

import re
from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any

from craps_tui.rules.house import PAY_TABLES, BadRule, HouseRules
from craps_tui.rules.money import DOLLAR, LARGEST_AMOUNT, Cents, dollars, read_amount
from craps_tui.rules.prose import did_you_mean, listed, quoted

KEYS = tuple(field.name for field in fields(HouseRules))
_MONEY = ("minimum", "maximum", "odds_minimum")
_PAYOUT = re.compile(r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(?:\.00?)?(?: ?(?::|to) ?1|x)?", re.ASCII)
_MULTIPLES = {"double": 2, "triple": 3}
_YES_NO = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
_NICKNAMES = {"min": "minimum", "max": "maximum", "field_2": "field_two", "field_12": "field_twelve"}


def _whole_dollars(value: object) -> Cents:
    amount = read_amount(str(value))
    if amount is None or amount % DOLLAR:
        raise ValueError("whole dollars, such as 15")
    return amount


def read_bankroll(value: str) -> Cents:
    try:
        if DOLLAR <= (bankroll := _whole_dollars(value)) <= LARGEST_AMOUNT:
            return bankroll
    except ValueError:
        pass
    raise BadRule(f"A bankroll is whole dollars from $1 to {dollars(LARGEST_AMOUNT)}, not {quoted(value)}.")


def _payout(value: object) -> int:
    text = str(value).strip().lower()
    if text in _MULTIPLES:
        return _MULTIPLES[text]
    if not (match := _PAYOUT.fullmatch(text)):
        raise ValueError("a whole number, what it pays to 1")
    return int(match[1].replace(",", ""))


def _payouts(value: object) -> tuple[int, ...]:
    parts = value if isinstance(value, list | tuple) else re.split(r"[,/ ]+", str(value).strip("[] "))
    try:
        return tuple(map(_payout, parts))
    except ValueError:
        raise ValueError("whole numbers, such as [30, 30, 150]") from None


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
    match = re.fullmatch(r"0*(\d+) ?x?", text, re.ASCII)
    return f"{match[1]}x" if match else {"single": "1x", "double": "2x", "triple": "3x"}.get(text, text)


_READERS: dict[str, Callable[[object], Any]] = {
    **dict.fromkeys(_MONEY, _whole_dollars),
    **dict.fromkeys(("field_two", "field_twelve", "hard_hop", "easy_hop"), _payout),
    **dict.fromkeys(PAY_TABLES, _payouts),
    "put_bets": _yes_or_no,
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
        try:
            values[key] = _READERS.get(key, _word)(value)
        except ValueError as wanted:
            raise BadRule(f"{key} must be {wanted}, not {quoted(str(value))}.") from None
    return values


def read_settings(text: str) -> dict[str, Any]:
    """Fields of HouseRules, from text such as `minimum=10 vig=on-win`."""
    before, *parts = re.split(r"(?<![\w-])([A-Za-z][\w-]*)\s*=", text)
    if before.strip() or not parts:
        raise BadRule(f"{quoted(text)} is not KEY=VALUE. Write, for example, minimum=10.")
    return read_rules(zip(parts[::2], (value.strip(" \t,\"'") for value in parts[1::2]), strict=True))


def rule_values(rules: HouseRules) -> dict[str, Any]:
    """Every rule as a table file would have it."""
    values = {key: getattr(rules, key) for key in KEYS}
    values |= {key: values[key] // DOLLAR for key in _MONEY}
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def rules_from(values: dict[str, Any]) -> HouseRules:
    """House rules from what `rule_values` gave."""
    values = values | {key: values[key] * DOLLAR for key in _MONEY}
    values |= {key: tuple(value) for key, value in values.items() if isinstance(value, list)}
    return HouseRules(**values)


def settings(rules: HouseRules, keys: Iterable[str] = KEYS) -> str:
    """Rules as the text that `read_settings` reads."""
    values = rule_values(rules)
    return " ".join(f"{key}={str(values[key]).lower().replace(' ', '')}" for key in keys)
