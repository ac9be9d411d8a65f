"""`pagador.simulate`: seeds, error bars, progress and bad input."""

import statistics
import tracemalloc
from dataclasses import replace
from math import sqrt

import pytest

import pagador
from pagador import InputError


@pytest.mark.parametrize("options", [{}, {"seats": 3, "penetration": 0.8}])
def test_one_seed_gives_one_result_on_any_number_of_jobs(standard, chunk_rounds, options):
    def run(seed, jobs):
        return pagador.simulate(
            standard, rounds=20 * chunk_rounds + 7, seed=seed, jobs=jobs, **options
        )

    assert run(1, 1) == run(1, 2) == run(1, 5) == run(1, None)
    assert run(1, 1).outcomes != run(2, 1).outcomes


def test_chunks_do_not_repeat_each_other(standard, chunk_rounds):
    one, two = (pagador.simulate(standard, rounds=n * chunk_rounds, seed=1) for n in (1, 2))
    assert one.house_edge != two.house_edge


def test_a_run_with_no_seed_tells_the_one_that_repeats_it(standard):
    first, second = (pagador.simulate(standard, rounds=1000) for _ in range(2))
    assert first.seed != second.seed
    assert pagador.simulate(standard, rounds=1000, seed=first.seed) == first


@pytest.mark.parametrize("rounds", [1, 2, 1023, 2049, 1_048_577])
def test_exactly_the_rounds_asked_for_are_played(standard, rounds):
    result = pagador.simulate(standard, rounds=rounds, seats=2, seed=1)
    assert (result.rounds, sum(result.outcomes.values())) == (rounds, 2 * rounds)
    assert (result.std_error is None) == (rounds == 1)


def test_a_short_run_reaches_the_cut_card(standard):
    def run(penetration):
        return pagador.simulate(standard, rounds=500, seed=1, penetration=penetration).outcomes

    assert run(0.7) != run(0.8)


@pytest.mark.parametrize(
    ("side_bet", "seats", "penetration"),
    [("insurance", 1, 0), ("insurance", 7, 0.75), ("challenge", 7, 0)],
)
def test_standard_errors_are_the_scatter_between_runs(side_bet, seats, penetration):
    rulebook = pagador.load("standard", decks=2, side_bet=side_bet)
    options = {"seats": seats, "penetration": penetration, "chart": pagador.chart(rulebook)}
    runs = [pagador.simulate(rulebook, rounds=4000, seed=seed, **options) for seed in range(200)]
    edges = [(run.house_edge, run.std_error) for run in runs]
    costs = [(run.side_bet.cost, run.side_bet.std_error) for run in runs]
    for estimates, errors in (zip(*edges, strict=True), zip(*costs, strict=True)):
        # The scatter of 200 runs is itself known to 5%.
        assert statistics.stdev(estimates) == pytest.approx(statistics.mean(errors), rel=0.15)


def test_seats_that_share_a_dealer_are_not_independent(standard):
    result = pagador.simulate(standard, rounds=200_000, seats=7, seed=1)
    assert result.std_error > 1.5 * result.std_dev / sqrt(7 * 200_000)


def test_side_bets_stay_out_of_the_edge():
    def run(side_bet):
        return pagador.simulate(pagador.load("standard", side_bet=side_bet), rounds=10**5, seed=1)

    for name in ("insurance", "early_insurance", "challenge"):
        assert run(name).side_bet.name == name
        assert replace(run(name), side_bet=None) == run("none")


def test_ctrl_c_returns_the_start_of_the_same_run(standard, chunk_rounds):
    seen = []

    def progress(done, rounds):
        seen.append((done, rounds))
        if done == 2 * chunk_rounds:
            raise KeyboardInterrupt

    cut_short = pagador.simulate(standard, rounds=1e15, seed=1, progress=progress)
    assert seen == [(chunks * chunk_rounds, 10**15) for chunks in range(3)]
    whole = pagador.simulate(standard, rounds=2 * chunk_rounds, seed=1)
    assert cut_short == replace(whole, interrupted=True) != whole


def test_ctrl_c_before_any_round_is_passed_on(standard):
    def progress(done, rounds):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pagador.simulate(standard, rounds=10, progress=progress)


def test_memory_is_flat_in_the_number_of_rounds(standard, chunk_rounds):
    def peak(chunks):
        tracemalloc.reset_peak()
        pagador.simulate(standard, rounds=chunks * chunk_rounds, seed=1, jobs=1, chart="dealer")
        return tracemalloc.get_traced_memory()[1]

    peak(1)  # loads the kernel
    tracemalloc.start()
    try:
        peak(400)  # fills Python's own caches, which take about as much as is allowed below
        short, long = peak(20), peak(400)
    finally:
        tracemalloc.stop()
    assert long < short + 100_000


@pytest.mark.parametrize(
    ("options", "named"),
    [
        *(({"rounds": bad}, "number of rounds") for bad in (0, -1, 2.5, "9", True, 1e16, None)),
        *(({"seats": bad}, "seats is a whole number from 1 to 7") for bad in (0, 8)),
        *(({"penetration": bad}, "from 0 to 1") for bad in (-0.1, 75, float("nan"), "half")),
        ({"seed": -1}, "seed"),
        ({"jobs": 0}, "jobs"),
        ({"chart": "missing.csv"}, "missing.csv"),
    ],
)
def test_bad_input_is_named(standard, options, named):
    with pytest.raises(InputError, match=named):
        pagador.simulate(standard, **{"rounds": 10} | options)


def test_the_covariance_between_seats_that_the_wizard_of_odds_publishes(standard):
    rulebook = pagador.load("standard", decks=6, dealer_soft_17="hit")
    result = pagador.simulate(rulebook, rounds=3e6, seats=3, seed=1)
    assert result.seat_covariance == pytest.approx(0.499, abs=0.003)
    assert pagador.simulate(standard, rounds=10).seat_covariance is None
