import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from craps_tui.calls.forms import call_grammar
from craps_tui.calls.suggestions import correct_typo
from craps_tui.rules.refusal import Ambiguous, NotAllowed, NotUnderstood, Refusal
from tests.support import play, stakes

# A point of 4 with a Pass bet, a Come bet on the 5, and a Place 6 that has just won.
BUSY = "pass 10; roll 2 2; come 10; roll 2 3; place 6 and 8 for 12; buy 10 $20; hard 4 $2; roll 1 5"
DONT = "dp 10; roll 2 2; dc 10; roll 4 5"

MEANINGS = {
    "": """
        10 pass | pass line 10 | $10 on the line | ten dollars on the pass line please -> pass $10
        PASS $10.00 | a dime pass -> pass $10
        pass 1,000 | pass $1,000 | pass one thousand | two purples on the line -> pass $1000
        twenty five on the field | field a quarter | put $25 on the field | field 25$ | field twenty-five -> field $25
        don't pass 10 | Don’t-Pass 10 | dp 10 | 10 on the don't -> dont-pass $10
        place 6 8 12 | $12 six and eight | place the six & eight for $12 each -> place-6 $12 + place-8 $12
        12 each on 6 and 8 -> place-6 $12 + place-8 $12
        place 6 6 | place 6 | place 6 min | 6 on the 6 | place six a unit | place the 6 -> place-6 $6
        place 6 2 min | place 6 12 | place 12 on the 6 | $12 on the six | 12 place 6 | place 6, $12 -> place-6 $12
        place 6 30 | 6 30 | 30 6 | 30 on 6 -> place-6 $30
        buy 4 20 | buy the four | buy 4 for 20 -> buy-4 $20
        lay 10 40 | no 10 for $40 | lay the 10 to win $20 | $40 no ten | lay against the ten -> lay-10 $40
        place to lose 4 11 | lose 4 -> lose-4 $11
        hard 8 5 | 5 hard 8 | hard eight for a nickel | hard 8 nickel -> hard-8 $5
        big 6 5 | big six -> big-6 $5
        hop 3 2 $1 | hop 2 3 | hop-3-2 | hop 3-2 1 | 1 hop 3 2 -> hop-2-3 $1
        $1 snake eyes | aces | two 1 | 1 two | $1 on the 2 | a dollar two -> two $1
        yo 2 | eleven 2 | $2 eleven | yo eleven $2 -> yo $2
        twelve 5 | midnight 5 | boxcars $5 | 5 twelve -> twelve $5
        ace deuce 3 | three $3 | three 3 -> three $3
        big red 4 | any seven 4 | any 7 $4 | $4 on the 7 -> any-7 $4
        crap check 1 | any craps -> any-craps $1
        c&e 2 | C and E | c-and-e $2 -> c-and-e $2
        whirl | world 5 -> world $5
        horn high yo 5 | horn high 11 | $5 horn high eleven -> horn-high-11 $5
        horn high aces | horn high 2 5 -> horn-high-2 $5
        hi lo | high-low $2 -> hi-lo $2
        make 'em all 1 -> make-em-all $1
        $22 inside | inside | min inside | place the inside for 22 -> place-5 $5 + place-6 $6 + place-8 $6 + place-9 $5
        $20 outside -> place-4 $5 + place-5 $5 + place-9 $5 + place-10 $5
        $22 even -> place-4 $5 + place-6 $6 + place-8 $6 + place-10 $5
        $2 all the hardways | hardways $2 -> hard-4 $2 + hard-6 $2 + hard-8 $2 + hard-10 $2
        three-way craps $3 | $3 3-way craps -> two $1 + three $1 + twelve $1
        hop the sevens $3 | hop 7 $3 -> hop-1-6 $1 + hop-2-5 $1 + hop-3-4 $1
        $10 pass and $5 field | pass 10 + field 5 -> pass $10 + field $5
        rebuy | buy in for 1000 -> rebuy $1000
        roll 3 4 | roll 3-4 | roll three and four -> roll 3 4
        same bet -> status
        $5 field, $10 pass | $5 field and $10 pass -> field $5 + pass $10
        5 4 on the hop $1 | $1 hop 5-4 -> hop-4-5 $1
        yo 11 | yo -> yo $1
        10 in the field | put 10 in the field | I'd like $10 on the field | toss me a $10 field, thanks -> field $10
        field $1k | field 1k | a grand on the field -> field $1000
        place eight for a hundred and twenty | can I get the 8 for 120 -> place-8 $120
        put $12 on the 6 | put 12 on the six | put $12 each on the 6 -> place-6 $12
        two green on the line | two greens on the line | ten reds on the line | pass 50 whites -> pass $50
        a red on the field | one red on the field | red on the field -> field $5
        red 4 | $4 red | 4 on the red -> any-7 $4
        10 on the dark side | wrong side $10 | $10 on the don'ts -> dont-pass $10
        $41 no ten | no 10 for 41 | no ten $40 -> lay-10 $40
        $31 no 5 -> lay-5 $30
        lay 10 $41 | $41 against the 10 -> lay-10 $41
        $82 no ten -> lay-10 $82
        $123 no four -> lay-4 $120
        hop the fives | hop the 5s $2 | fives hopping 2 | hop 5 $2 | hop the easy five -> hop-1-4 $1 + hop-2-3 $1
        hop the eights $3 | hop 8 -> hop-2-6 $1 + hop-3-5 $1 + hop-4-4 $1
        hop the hard eights $5 -> hop-4-4 $5
        8 the hard way $5 | $5 hardway 8 -> hard-8 $5
        5-2-5 ATS | $5 $2 $5 on the all tall small -> all-small $5 + all-tall $5 + make-em-all $2
        $6 ATS | $2 each ATS -> all-small $2 + all-tall $2 + make-em-all $2
        take the field | my field -> field $5
        place 6/8 $12 | I'll take the 6/8 for 12 -> place-6 $12 + place-8 $12
        lay 40 against the 4 | $40 against the four -> lay-4 $40
        $5 hard 8 on the hop | hop the hard eight for 5 | hard 8 hopping 5 -> hop-4-4 $5
        collect | pay me | leave it up -> status
        two fifty on the ten | place the ten for two fifty | place ten two fifty -> place-10 $250
        lay four forty -> lay-4 $40
        six thirty -> place-6 $30
        a green chip on the field | five red chips on the field -> field $25
        buck on snake eyes | buck aces | aces for buck | dollar on the 2 -> two $1
        place 6 to lose $10 | place $10 on the 6 to lose | place the six for ten to lose -> lose-6 $10
        aces ace deuce split $10 | $10 aces ace deuce split | split $10 between the 2 and the 3 -> two $5 + three $5
        split the 6 and 8 for $24 | 6 8 split $24 -> place-6 $12 + place-8 $12
        spread to the ten for ten | spread $10 to the 10 | spread it to the ten $10 -> place-10 $10
        two way hard eight, a dollar each | $1 each two way hard 8 -> hard-8 $1 + hard-8 $1 for the crew
        two way hard eight $3 each | hard 8 both ways $3 each -> hard-8 $3 + hard-8 $3 for the crew
        hard 6 and hard 8 $5 | $5 hard 6 and 8 -> hard-6 $5 + hard-8 $5
    """,
    BUSY: """
        odds 30 | $30 odds | pass odds 30 | take $30 odds | 30 odds on the line -> pass-odds $30
        odds 2x | double odds | odds 2 times | pass-odds 2x -> pass-odds to $20
        odds max | full odds | take max odds | odds on the 4 max -> pass-odds to $30
        odds 5 $20 | odds on the 5 for 20 | come odds 5 20 | $20 odds on the come 5 -> come-odds-5 $20
        odds on the 5 max | odds 5 max | full odds on the five -> come-odds-5 to $40
        odds all max | max odds on everything -> pass-odds to $30 + come-odds-5 to $40
        press 6 | press it | press the six | double the 6 | press -> place-6 $12
        press 10 -> buy-10 $20
        press 6 by $6 | 6 up a unit | press 6 one unit | press it a unit | press 6 6 -> place-6 $6
        press 6 to $30 | make the 6 look like 30 | 6 to 30 | make 6 $30 | 6 up to 30 -> place-6 to $30
        6 down to $6 | drop my six to 6 | 6 down a unit | regress 6 to 6 | reduce 6 by 6 -> place-6 to $6
        press the inside | press 6 and 8 | press place -> place-6 $12 + place-8 $12
        power press 6 | parlay it -> place-6 $12
        take it down | take down 6 | take the 6 down | down place 6 -> down place-6
        6 and 8 off | off 6 8 | place bets off | turn off place 6 and 8 -> off place-6 place-8
        6 on | on 6 | on place-6 | turn the 6 back on -> normal place-6
        hardways working | working hard 4 -> working hard-4
        I'm off | everything off -> off place-6 place-8 buy-10 hard-4
        take me down | down all -> down place-6 place-8 buy-10 hard-4
        move 6 to 9 | move the six to the nine -> down place-6 + place-9 $10
        put 6 $10 | come 6 $10 -> come-6 $10
        $20 behind the line | pass 20 odds | odds 20 behind the line -> pass-odds $20
        come 5 nickels | come 25 -> come $25
        odds 4 units -> pass-odds $4
        take 6 down by 6 -> place-6 to $6
        turn my bets off -> off place-6 place-8 buy-10 hard-4
        come 6 | 6 come -> come $6
        place the point for $10 | place the point 10 | $10 place the point -> place-4 $10
        buy the point -> buy-4 $20
        inside except the point | $22 inside with the point -> place-5 $5 + place-6 $6 + place-8 $6 + place-9 $5
        outside without the point | $15 outside less the point -> place-5 $5 + place-9 $5 + place-10 $5
        keep the 6 working | leave my six working -> working place-6
        bring down my six | bring the 6 down -> down place-6
        take $6 off the 8 | take 6 off the 8 | take a unit off the eight | bring the 8 down to 6 -> place-8 to $6
        switch 6 to 9 | move the six over to the nine -> down place-6 + place-9 $10
        back it up | back up the line | back me up | back the line up -> pass-odds to $30
        back it up with 20 | $20 behind | 20 behind it | back up the line with $20 -> pass-odds $20
        back up my come 5 -> come-odds-5 to $40
        take it | I'll take that | take the money | keep it -> status
        half press | half press the 6 | press it by half | press 6 half -> place-6 $6
        go to 30 | go up to $30 | take it to 30 -> place-6 to $30
        cut the 8 in half | halve the 8 | take down half of the 8 -> place-8 to $6
        pick up my 8 | pick the 8 up | take back my eight | take the 8 back -> down place-8
        buy it | buy my 6 -> down place-6 + buy-6 $12
        buy my 4 -> buy-4 $20
        working | I'm working -> working place-6 place-8 buy-10 hard-4
        hard 4 off on the come out | off-come-out hard-4 | hardways off for the comeout -> off-come-out hard-4
        put the 8 for $18 | put bet $18 on the 8 | put 8 $18 -> come-8 $18
        field 5 and come 10 | 5 field and 10 come | $5 field $10 come -> field $5 + come $10
        6 off and 8 on -> off place-6 + normal place-8
        press 6 and $5 field | press it and give me a nickel field -> place-6 $12 + field $5
        press both | press the 6 and the 8 -> place-6 $12 + place-8 $12
        everything off but the 6 | all off except the six -> off place-8 buy-10 hard-4
        press everything except the hardways and the 10 -> place-6 $12 + place-8 $12
        $17 inside except the 5 -> place-6 $6 + place-8 $6 + place-9 $5
        $25 on the nine off | place the 9 for a quarter off -> place-9 $25 + off place-9
        put 9 $10 with 20 odds | put the nine for 10 and 20 odds -> come-9 $10 + come-odds-9 $20
        put 9 $10 with 20 behind | put 9 $10, 20 come odds | 20 odds with put 9 $10 -> come-9 $10 + come-odds-9 $20
        put 9 $10 with full odds | put 9 $10 and back it up -> come-9 $10 + come-odds-9 to $40
        put the point for 10 with 20 odds -> come-4 $10 + come-odds-4 $20
        field 5 and put 9 $10 with 20 odds -> field $5 + come-9 $10 + come-odds-9 $20
        come 10 and 20 odds on the line | come 10 with 20 pass odds -> come $10 + pass-odds $20
        field 5 and 20 odds -> field $5 + pass-odds $20
        press it and its sister | press the 6 and its sister | press it and the sister -> place-6 $12 + place-8 $12
        press it and its sister a unit -> place-6 $6 + place-8 $6
        place the 5 and its sister for 10 each | place 5 $10 and place its sister for 10 -> place-5 $10 + place-9 $10
        place the point and its sister $10 -> place-4 $10 + place-10 $10
        everything's working | everythings working | we're working -> working place-6 place-8 buy-10 hard-4
        the 6's off | it's off | the 6 isn't working -> off place-6
        hard the sister $2 -> hard-8 $2
        max odds on the point -> pass-odds to $30
        max out my odds -> pass-odds to $30
        $27 across -> place-5 $5 + place-6 $6 + place-8 $6 + place-9 $5 + place-10 $5
    """,
    DONT: """
        lay odds 30 | odds 30 | don't odds 30 | lay $30 odds -> dont-pass-odds $30
        double odds | lay odds 2x -> dont-pass-odds to $40
        lay full odds on the 9 | dc odds 9 max | don't odds on the 9 max -> dont-come-odds-9 to $60
        lay 30 odds | $30 behind the don't -> dont-pass-odds $30
        lay 30 | lay $30 | lay thirty | lay 30 behind | lay $30 on the don't -> dont-pass-odds $30
        lay $10 -> dont-pass-odds $10
        lay 10 -> lay-10 $40
        lay 6x | lay full odds -> dont-pass-odds to $60
        lay 18 behind the nine -> dont-come-odds-9 $18
        lay 24 behind the six -> lay-6 $24
        no action | no action on the nine | down dc 9 -> down dont-come-9
    """,
    "roll 2 2; $44 inside; 9 off": """
        press the inside by $22 -> place-5 $5 + place-6 $6 + place-8 $6 + place-9 $5
        reduce inside by 22 -> place-5 to $5 + place-6 to $6 + place-8 to $6 + place-9 to $5
        move 9 to 10 -> down place-9 + place-10 $10 + off place-10
    """,
    f"{DONT}; odds max; place 8": "press everything | press all my bets -> place-8 $6",
    "hard 6 $3; roll 2 4; field 5; roll 2 3": "put my hard 6 back up | put the hardways back -> hard-6 to $3",
    "field 15; roll 2 3": "put it back up | put the field back -> field to $15",
    "roll 2 2; hard 6 and 8 $2; place 8; roll 3 3": "press it and its sister -> hard-6 $2 + hard-8 $2",
    "pass 10; roll 2 2; odds 10": "double my odds -> pass-odds $10",
    "field 5; hard 4 $2; roll 1 3; roll 2 3": "rebet -> field to $5 \n double up -> field to $10",
}


def meanings():
    for setup, text in MEANINGS.items():
        for line in text.strip().splitlines():
            ways, _, canonical = line.partition("->")
            yield from ((setup, way.strip(), canonical.strip()) for way in ways.split("|"))


@pytest.mark.parametrize(("setup", "said", "canonical"), meanings())
def test_what_talk_means(setup, said, canonical):
    assert play(setup, bankroll=1000).call(said).call == canonical


@pytest.mark.parametrize(
    ("setup", "said", "kind", "says"),
    [
        ("", "plcae 6 12", NotUnderstood, 'I don\'t know the word "plcae". Did you mean "place 6 for $12"?'),
        ("", "place 6 8", Ambiguous, 'Say "place 6 for $8" or "place 6 and 8 for $6 each".'),
        ("", "come 10", NotAllowed, "You can't bet the Come until there's a point. Try the Pass line."),
        ("", "hard 8 10", Ambiguous, "hard 8 for $10"),
        ("", "place 6 and 8 10", Ambiguous, "place 6 and 8 for $10"),
        ("", "6 12", Ambiguous, '"twelve $6" or "place 6 for $12"'),
        ("", "6", Ambiguous, "place 6"),
        ("", "12 dollars for on field", NotUnderstood, '"field 12 dollars"'),
        ("", "plcae 6 to lose $10", NotUnderstood, '"lose-6 $10"'),
        (BUSY, "put 9 $10 $20 odds", NotUnderstood, '"put 9 $10 with $20 odds"'),
        (BUSY, "come 10 with 20 odds", NotAllowed, "until it moves to a number"),
        (BUSY, "come 10 and full odds", NotAllowed, "until it moves to a number"),
        (BUSY, "come with odds", NotAllowed, "until it moves to a number"),
        (DONT, "dc 10 and lay 30", NotAllowed, "Don't Come bet can't take odds"),
        (BUSY, "place 9 $10 with 20 odds", NotAllowed, "Only Pass"),
        ("", "pass 10 with 20 odds", NotAllowed, "until there's a point. Roll first"),
        ("", "aces ace deuce split $5", Ambiguous, "$4 or $6"),
        ("", "over 7 $5", NotAllowed, "don't offer Over and Under 7"),
        ("", "$5 under seven", NotAllowed, "don't offer Over and Under 7"),
        ("", "hard all day $5", NotAllowed, "don't offer Hard All Day"),
        ("", "5 on the lucky shooter", NotAllowed, "don't offer Lucky Shooter"),
        *(("", f"hard 8 {cents}", NotUnderstood, "whole dollars") for cents in ("for 50 cents", "50c", "$.50", "50¢")),
        ("", "pass field 10", NotUnderstood, '"pass and field 10"'),
        ("", "pass 10 field 5", NotUnderstood, '"pass 10 + field 5"'),
        ("", "$4 hardways", Ambiguous, "for $1 each"),
        ("", "$33 across", NotAllowed, "$32 or $64"),
        ("", "place $10", Ambiguous, "Which number"),
        ("", "pass 10²", NotUnderstood, "don't understand"),
        ("", "pass 1,00", NotUnderstood, "didn't understand"),
        ("", "pass $12.50", NotUnderstood, "$12 or $13"),
        ("", "pass $1,000,000,001", NotAllowed, "$1,000,000,000"),
        ("", "pass " * 201, NotUnderstood, "1,000 characters"),
        ("", "yo+" * 125 + "yo", NotAllowed, "too many bets"),
        ("", "across+" * 20 + "across", NotAllowed, "too many bets"),
        ("", "press it", NotAllowed, "just won"),
        ("", "field max", NotUnderstood, "need a dollar amount for Field"),
        ("", "pass 10 +", NotUnderstood, "Which bet"),
        (BUSY, "odds 60", NotAllowed, "$30"),
        (BUSY, "odds on the 5", Ambiguous, "come-odds-5 to $40"),
        (BUSY, "lay odds 30", NotAllowed, "Don't Pass"),
        (BUSY, "take off the 6", Ambiguous, "down"),
        (BUSY, "move the 8 to the 9 and make it fifteen", Ambiguous, "place-9 to $15"),
        (BUSY, "$27 across including the point", NotAllowed, "Make it $32."),
        (BUSY, "half press the 8", NotAllowed, "didn't just win"),
        (BUSY, "go to 8", Ambiguous, "place 6 to $8"),
        (BUSY, "put my hard 6 back up", NotAllowed, "hasn't lost"),
        ("pass 5; roll 1 1; roll 2 2", "put the line back up", NotAllowed, "put bet"),
        ("place 4 and 10", "buy it", Ambiguous, '"buy my 4" or "buy my 10"'),
        ("", "1 2 3 on the ATS", Ambiguous, "Which amount"),
        ("", "hop the nines $3", NotAllowed, "$2 or $4"),
        ("", "place 6 $3", NotAllowed, "Bet $6"),
        ("", "buy 4 $2000", NotAllowed, "up to $953."),
        ("", "place 6 $1200", NotAllowed, "up to $996."),
        ("", "place the point", NotAllowed, "no point yet"),
        (BUSY, "press 9", NotAllowed, "no Place 9"),
        (BUSY, "parlay 8", NotAllowed, "didn't just win"),
        (BUSY + "; place 10 $5", "down 10", Ambiguous, "buy-10"),
        ("pass 5; dp 5; roll 2 2", "odds 10", Ambiguous, "dont-pass-odds"),
        ("roll 2 2; field 5; place 9 $5; roll 4 5", "press it", Ambiguous, "Field and Place 9"),
        ("pass 5; roll 1 1; roll 2 2", "rebet", NotAllowed, "no lost bets"),
    ],
)
def test_a_failure_says_what_to_type_instead(setup, said, kind, says):
    with pytest.raises(kind) as refusal:
        play(setup).call(said)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    "said",
    [
        *("place 6 5 and field 10", "$40 no 4 and $40 10", "$5 hard 6 and $5 8", "$10 come and 6 and 8"),
        *("place 6 $12 and field", "6 down 6", "6 up one", "come on seven", "come on six", "same dice", "seven out"),
        *("$40 behind the 4", "come 4 min", "press place by $6", "press 6 8", "leave the 6 up", "keep $12 on the 6"),
        *("two fifty", "6 8 10", "10 6 and 8", "6 and 12 $5", "buy my 6 and 8 to $30", "reduce 6 a unit and 8 a unit"),
        *("it", "that", "bet it", "my field", "take the field", "take my $5 field", "my place 8 is $12"),
        *("the 8 is up", "give me my hard 4", "turn the field", "don't press", "no odds", "take my inside", "half"),
        *("bring the 6 on and off", "6 off for $6", "$6 off the 8"),
    ],
)
def test_when_in_doubt_nothing_is_bet(said):
    with pytest.raises((Ambiguous, NotUnderstood)):
        play(f"{BUSY}; field 5").call(said)


@pytest.mark.parametrize(
    "said",
    [
        *("pass 10 20", "pass $10 $20", "easy 8 $5", "no field $5", "dont field 5", "horn yo 5", "not the 6 $12"),
        *("field 5 twice", "field 5 for the waitress", "hard 8 $5 parlay", "come 10 on 6", "feild 5 zzz", "hard 7 $5"),
        *("$10 on the 6 to lose", "dont place 6 12", "under 6 $12", "seven $5 hop", "place 9 $10 20 odds"),
    ],
)
def test_a_suggestion_never_drops_a_word_that_carries_meaning(said):
    with pytest.raises(NotUnderstood) as refusal:
        play(BUSY).call(said)
    assert "Did you mean" not in str(refusal.value)


@pytest.mark.parametrize("said", ["place 6 12", "$5 on the 12"])
def test_twelve_is_a_box_number_at_a_crapless_table(said):
    with pytest.raises(Ambiguous):
        play(rules="game=crapless").call(said)


def test_a_call_may_have_as_many_bets_as_its_canonical_form_has_room_for():
    assert len(play().call("yo+" * 124 + "yo").call) == 997


def test_on_means_working_on_a_come_out():
    assert play("place 6").call("6 on").call == "working place-6"


FIGURES = "0 1 2 4 5 6 7 8 10 12 30 $5 $0 2x + - $ . , 3-4 1000000000 9e9"
WORDS = st.sampled_from(call_grammar().known_words) | st.sampled_from(FIGURES.split())
SALAD = st.lists(WORDS, max_size=7).map(" ".join) | st.text(max_size=30) | WORDS.map(lambda word: f"{word} " * 150)
GAMES = [play(BUSY), play(DONT), play(), play("pass 5; roll 1 1", "game=crapless odds=none")]


@settings(max_examples=15 * settings().max_examples)
@given(SALAD)
def test_no_text_crashes_the_parser(text):
    for game in GAMES:
        twin = game.copy()
        try:
            twin.call(text)
        except Refusal as refusal:
            assert str(refusal).isprintable()
            assert twin.table == game.table


@pytest.mark.parametrize(
    ("word", "meant"),
    [("plcae", "place"), ("feild", "field"), ("acros", "across"), ("pres", "press"), ("insife", "inside")]
    + [(word, None) for word in ("bank", "hand", "fine", "slack", "fold", "horse")],
)
def test_only_a_slip_of_the_fingers_is_mended(word, meant):
    assert correct_typo(word, call_grammar().known_words) == meant


def notes(setup, call):
    return [event.text for event in play(setup).call(call).events if event.kind == "note"]


def test_a_power_press_that_rounds_down_says_what_the_next_amount_costs():
    assert notes(BUSY, "power press") == ["You have $2 left over. Add $4 and I can make it $30."]
    assert notes(BUSY, "press") == notes("roll 2 2; place 6 $36; roll 1 5", "power press") == []


def test_a_buy_beside_a_place_bet_says_how_to_convert():
    assert 'To make it a Buy bet, say "buy my 4"' in notes("place 4 and 8", "buy 4")[0]
    assert stakes(play("place 4 and 8; buy 4; buy it")) == {"place-8": 6, "buy-4": 25}


def test_a_lay_is_said_with_its_vig_only_where_the_vig_is_paid_first():
    assert stakes(play("$41 no ten", "vig=on-win")) == {"lay-10": 41}


@pytest.mark.parametrize(("call", "rack"), [("change only", 2000), ("$100 change only", 1100), ("colour up", 1000)])
def test_what_is_said_on_arriving_and_leaving(call, rack):
    assert play(call).table.rack == rack * 100


def test_coloring_up_names_the_chips():
    assert (
        play(bankroll=986)
        .call("color me up")
        .events[0]
        .text.endswith("$986 in chips is 1 purple, 4 black, 3 green, 2 red and 1 white.")
    )


@pytest.mark.parametrize(
    ("setup", "question", "answer"),
    [
        ("", "what's the point?", "There's no point yet. The next roll is a come-out."),
        (BUSY, "what is the point", "The point is 4."),
        (BUSY, "what does the six pay for 42", "Place 6 pays 7:6, so $42 wins $49."),
        (BUSY, "what does the ten pay", "Buy 10 pays 2:1, so $20 wins $39 after the fee."),
        ("", "what does $3 on a hard 8 pay", "Hard 8 pays 9:1, so $3 wins $27."),
        (DONT, "how much odds can I lay on the 9", "Your odds can go up to $60 on your Don't Come 9 bet."),
        ("", "what's the house edge on the field", "The house edge on the Field bet is 2.78%."),
        (BUSY, "what is the edge on the six", "The house edge on the Place 6 bet is 1.52%."),
        ("", "what's the house edge on odds", "There's no house edge on Pass odds."),
        (BUSY, "what's the edge on come 5", "The house edge on the Come bet is 1.41%."),
        ("", "are my bets working", "You have no bets."),
        (BUSY, "is my six working?", "Your Place 6 bet is working."),
        (BUSY, "is my nine off", "You have nothing there."),
        (
            "pass 10; place 6 and 8 for 12",
            "are my bets working",
            "Your Pass line bet is working. Your Place 6 and Place 8 bets are off.",
        ),
        (BUSY, "what do I have on the 4", "You have $10 on Pass line and $2 on Hard 4."),
        ("", "same bets", 'You have no bets up. Say "same layout" to remake your old bets.'),
        (
            "pass 10; roll 3 4",
            "how much do I have",
            "You have $1,000 in your rack and $10 on the table. You're up $10.",
        ),
        ("", "what've I got?", "You have $1,000 in your rack and $0 on the table. You're even."),
        (
            "place 6",
            "color up",
            'You still have $6 on the table. Say "take me down" to get your bets back, then color up.',
        ),
        (
            "pass 5; roll 2 2",
            "color up",
            "You still have $5 on the table. "
            "Your Pass line bet can't come down, so keep rolling until it wins or loses.",
        ),
        ("", "thank you", "You're welcome. Good luck."),
    ],
)
def test_a_question_is_answered_and_changes_nothing(setup, question, answer):
    game = play(setup)
    table, length = game.table, len(list(game.journal.entries()))
    assert [(event.kind, event.text) for event in game.call(question).events] == [("note", answer)]
    assert (game.table, len(list(game.journal.entries()))) == (table, length)


def test_a_lay_is_told_of_free_odds_only_where_they_are_open():
    assert "Odds on your Don't Come 9 bet" in notes(DONT, "lay the nine for 30")[0]
    assert notes(DONT, "lay the six for 24") == notes(f"{DONT}; odds 9 max", "lay the nine for 30") == []
