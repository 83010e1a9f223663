"""`craps review`: what was luck, what the bets cost, and what to do next time."""

from collections.abc import Iterator
from dataclasses import asdict

from craps_tui.cli import options
from craps_tui.cli.output import in_dollars, print_json
from craps_tui.cli.saved import saved_game
from craps_tui.rules.money import dollars, signed
from craps_tui.rules.prose import counted, printable
from craps_tui.training.review import wording
from craps_tui.training.review.review import Review, review_of
from craps_tui.training.review.summary import figures_of


@options.command("craps review --game vegas")
@options.game
@options.as_json
@options.no_save
def main(game_name: str | None, as_json: bool, no_save: bool) -> int:
    """One game's luck, cost and mistakes."""
    game = saved_game(game_name, no_save)
    review = review_of(game.journal.entries(), game.setup)
    if as_json:
        print_json({"game": game.journal.name, **_as_json(review)})
    else:
        print(*_sentences(review, printable(game.journal.name or "")), sep="\n")
    return 0


def _sentences(review: Review, name: str) -> Iterator[str]:
    figures, rules = review.figures, review.setup.rules
    if not figures.rolls:
        yield f"{name}. {wording.NO_ROLLS}"
        return
    played = f"{counted(figures.rolls, 'roll')} and {counted(len(figures.hands), 'shooter')}"
    yield f"{name}: {played}. Your net is {signed(figures.net)}."
    yield wording.luck_and_cost(figures.luck, review.cost, review.tips)
    if review.findings:
        yield f"\nThe same results could have been had for {dollars(review.savings)} less."
    elif figures.by_kind:
        yield f"\n{wording.NO_MISTAKE}"
    for finding in review.findings:
        yield f"{wording.told(finding, rules)} That would save {dollars(finding.saving)}."
    if asides := wording.asides(review):
        yield ""
        yield from (f"{heading}: {text.removesuffix('.')}." for heading, text in asides.items())


def _as_json(review: Review) -> dict[str, object]:
    figures = asdict(figures_of(review))
    mistakes = [each | {"saving": in_dollars(each["saving"])} for each in figures["mistakes"]]
    return figures | {key: in_dollars(figures[key]) for key in ("net", "luck", "cost", "tips")} | {"mistakes": mistakes}
