import pytest

import pagador
from pagador.answers.side_bets import blackjack_chances

CORDOBA, STANDARD = pagador.load("cordoba"), pagador.load("standard")


def edge(rulebook, **options):
    return pagador.analyze(rulebook, **options).house_edge


def test_a_chart_saved_as_csv_is_priced_at_the_same_edge(cli, tmp_path):
    file = tmp_path / "chart.csv"
    file.write_text(cli("chart", "cordoba", "--format", "csv").out)
    priced = cli("edge", "cordoba", "--chart", file, "--format", "json").json
    assert priced["house_edge"] == pytest.approx(edge(CORDOBA), abs=1e-14)
    assert priced["costliest_cells"] == priced["notes"] == []


def test_an_imported_chart_costs_more_and_says_what_was_assumed():
    analysis = pagador.analyze(CORDOBA, chart=pagador.chart(STANDARD))
    worst = analysis.costliest_cells[0]
    assert (worst.row, worst.upcard, worst.played, worst.best) == ("H11", 10, "Dh", "H")
    extra = analysis.house_edge - edge(CORDOBA)
    assert sum(cell.cost for cell in analysis.costliest_cells) == pytest.approx(extra, rel=0.02)
    assert "no declaration rows" in analysis.notes[0]


def test_playing_like_the_dealer_costs_the_double_busts_less_the_blackjack_bonus():
    # Both follow one rule, so nothing else separates them.
    both_bust = pagador.round_outcomes(STANDARD, chart="dealer").both_bust
    alone, _ = blackjack_chances(STANDARD)
    assert edge(STANDARD, chart="dealer") == pytest.approx(both_bust - alone / 2, abs=1e-12)


def test_never_bust_never_does():
    assert pagador.round_outcomes(STANDARD, chart="never-bust").both_bust == pytest.approx(
        0, abs=1e-15
    )


def test_removing_a_whole_deck_is_one_deck_fewer():
    deck = "A 2 3 4 5 6 7 8 9 10 J Q K " * 4
    assert edge(STANDARD, remove=deck) == edge(pagador.load("standard", decks=7))


def test_the_challenge(cli):
    side_bet = cli("edge", "cordoba", "--format", "json").json["side_bet"]
    expected = {"name": "challenge", "offered": 1 / 13, "chance": 128 / 415, "cost": 31 / 415}
    assert side_bet == pytest.approx(expected)


def test_the_range_is_that_of_every_combination_of_readings(cli):
    readings = {
        "double_after_split": [True, False],
        "max_hands": [2, 4],
        "split_aces": ["one_card", "none"],
        "resplit_aces": [False, True],
        "surrender": ["none", "late"],
    }
    edges = [row.house_edge for row in pagador.sweep(CORDOBA, readings)]
    answer = cli("edge", "cordoba", "--range", "--format", "json").json
    assert answer["range"] == [min(edges), max(edges)]
    first, *_, last = answer["questions"]
    assert first["line"] == "split_aces"
    assert first["edges"]["none"] == edge(pagador.load("cordoba", split_aces="none"))
    assert (last["line"], last["swing"]) == ("resplit_aces", 0)
    assert last["widest_swing"] > 0


def test_a_line_that_was_set_is_no_longer_a_question():
    questions = pagador.edge_range(pagador.load("cordoba", surrender="none")).questions
    assert "surrender" not in [question.line for question in questions]


def test_the_text_names_what_is_assumed_and_what_was_published(cli):
    text = cli("edge", "entre-rios", "--range", "--outcomes", "--removal-effects").out
    assert "Assumed, as the document is silent: decks=6" in text
    assert "published 1.44%; ours differs by +0.0190 points" in text


def test_a_line_that_does_nothing_gets_a_warning(cli):
    run = cli("edge", "standard", "--set", "dealer_blackjack_takes=all", "--format", "json")
    assert run.json["house_edge"] == edge(STANDARD)
    assert "does nothing" in run.err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mendoza"], "not priced"),
        (["standard", "--set", "decks"], "LINE=VALUE"),
        (["standard", "--set", "decks=1", "--set", "decks=2"], "twice"),
        (["standard", "--set", "decks=1", "--remove", "A A A A A"], "5 aces"),
        (["standard", "--set", "decks=1", "--remove", "T T T T 9 8 7 " * 4], "run out"),
        (["standard", "--remove", "Z"], "'Z'"),
        (["standard", "--chart", "dealer", "--strategy", "composition"], "choose one"),
        (["standard", "--chart", "nowhere.csv"], "nowhere.csv"),
    ],
)
def test_bad_input(cli, arguments, cause):
    run = cli("edge", *arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    "call",
    [
        lambda: pagador.analyze("cordoba"),
        lambda: pagador.replay("cordoba", bet=1, cards="A 9 K 8"),
        lambda: pagador.new("copy", start_from="cordoba"),
    ],
)
def test_an_id_in_place_of_a_rulebook_is_explained(call):
    with pytest.raises(pagador.InputError, match=r"pagador\.load"):
        call()


def test_a_cell_that_a_chart_lacks_is_explained():
    with pytest.raises(pagador.InputError, match="the rows are H4, H5"):
        pagador.chart(STANDARD).cell("Hard 16", 10)


def test_a_built_in_chart_in_any_case():
    assert edge(STANDARD, chart="Never_Bust") == edge(STANDARD, chart="never-bust")
