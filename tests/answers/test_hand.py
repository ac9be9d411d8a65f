import random

import pytest

import pagador
from pagador.answers.hand import every_hand
from pagador.rulebook.reader import from_rules
from tests.exact.oracle import Hand, Oracle
from tests.random_rules import random_rules

CORDOBA = pagador.load("cordoba")


def test_a_declaration_is_worth_the_best_play_after_it(cli):
    due = cli("hand", "cordoba", "--cards", "A 6", "--up", "T", "--format", "json").json
    assert (due["best"], list(due["values"])) == ("1", ["1", "11"])
    for value in (1, 11):
        after = pagador.hand(CORDOBA, cards="A 6", up="T", declared=value)
        assert due["values"][str(value)] == max(after.values.values())


def test_aces_may_be_split_or_given_up_before_declaring():
    values = pagador.hand(pagador.load("cordoba", surrender="late"), cards="A A", up=9).values
    assert list(values) == ["R", "P", "1", "11"]


@pytest.mark.parametrize("seed", range(8))
def test_longer_hands_against_the_oracle(seed):
    rules = random_rules(random.Random(seed), decks=1, declare_ace="opening")
    oracle, up = Oracle(rules, (4,) * 9 + (16,)), (10, 1, 9)[seed % 3]
    hand = Hand((1, 2)).declare("11").plus(3)
    answer = pagador.hand(from_rules(rules), cards="A 2 3", up=up, declared=11)
    blackjack = {10: 3 / 48, 1: 16 / 48, 9: 0}[up] * (rules.hole_card == "peek")
    for play, value in answer.values.items():
        before_the_peek = value * (1 - blackjack) - blackjack
        assert before_the_peek == pytest.approx(float(oracle.unsplit_value(hand, up, play)))


def test_an_early_surrender_is_weighed_before_the_peek():
    answer = pagador.hand(pagador.load("standard", surrender="early"), cards="2 3", up="A")
    assert (answer.best, answer.values["R"], answer.given_no_blackjack) == ("R", -0.5, False)


def test_a_near_tie_is_called_one(cli):
    text = cli("hand", "standard", "--set", "decks=1", "--cards", "A 8", "--up", "6").out
    assert all(words in text for words in ("+0.4826", "+0.4824", "a near tie"))


def test_every_hand_agrees_with_the_single_look_up():
    for cards, declared, values in random.Random(1).sample(list(every_hand(CORDOBA)), 400):
        if declared or cards[0] != 1:
            one = pagador.hand(CORDOBA, cards=cards, up=7, declared=declared).values
            assert one == {play: by_upcard[6] for play, by_upcard in values.items()}


@pytest.mark.parametrize(
    ("rulebook", "cards", "options", "cause"),
    [
        ("standard", "A", {}, "at least two"),
        ("standard", "T 9 5", {}, "over 21"),
        ("standard", "T 9", {"up": "5 6"}, "one card"),
        ("standard", "A 6", {"declared": 1}, "No ace is declared"),
        ("cordoba", "A 6 2", {}, "as 1 or as 11"),
        ("cordoba", "A 6 5", {"declared": 11}, "over 21"),
        ("cordoba", "2 6 A", {"declared": 11}, "first two cards"),
        ("cordoba", "A 6", {"declared": 7}, "1 or 11"),
    ],
)
def test_bad_input(rulebook, cards, options, cause):
    with pytest.raises(pagador.InputError, match=cause):
        pagador.hand(pagador.load(rulebook), cards=cards, **{"up": 6} | options)
