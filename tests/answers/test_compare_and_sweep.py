import csv
from itertools import pairwise, permutations

import pytest

import pagador
from pagador.answers.compare import CellChange
from pagador.answers.sweep import grid_rows
from pagador.cli.output import out
from tests.exact.figures import with_bonuses

BUENOS_AIRES, CORDOBA = pagador.load("buenos-aires"), pagador.load("cordoba")


def edge(name, **lines):
    return pagador.analyze(pagador.load(name, **lines)).house_edge


def test_the_ace_and_doubling_are_most_of_the_gap(cli):
    answer = cli("compare", "buenos-aires", "cordoba", "--format", "json").json
    first, second, *_ = answer["lines"]
    assert answer["gap"] == pytest.approx(0.017040, abs=1e-6)
    assert sum(line["effect"] for line in answer["lines"]) == pytest.approx(answer["gap"])
    assert (first["line"], second["line"]) == ("declare_ace", "double_on")
    assert first["effect"] + second["effect"] > 0.8 * answer["gap"]


def test_a_share_is_the_mean_effect_over_every_order():
    changes = {"decks": 2, "double_on": "11", "declare_ace": "opening"}
    expected = dict.fromkeys(changes, 0)
    for order in permutations(changes):
        edges = [edge("standard", **{x: changes[x] for x in order[:made]}) for made in range(4)]
        for line, (before, after) in zip(order, pairwise(edges), strict=True):
            expected[line] += (after - before) / 6
    comparison = pagador.compare(pagador.load("standard"), pagador.load("standard", **changes))
    assert {line.line: line.effect for line in comparison.lines} == pytest.approx(expected)


FURTHER = {"ties": "lose", "dealer_22": "pushes", "must_hit_to": 14, "no_split": "8"}
FURTHER |= {"surrender": "late", "double_on": "11", "blackjack_pays": "6:5", "split_on": "rank"}


@pytest.mark.parametrize(
    ("bonuses", "lines", "changes", "every_order"),
    [
        ("extra 3:1: ranks 7 7 7; wins 1:1: count 5", {"ties": "lose"}, 3, True),
        ("", {"hole_card": "both_hidden", "blackjack_pays": "2:1"}, 2, True),
        ("instead 2:1: total 21", FURTHER, 9, False),
    ],
)
def test_shares_add_up_and_swapping_flips_them(bonuses, lines, changes, every_order, tmp_path):
    a = pagador.load("standard", decks="infinite")
    b = pagador.load(with_bonuses(bonuses, tmp_path), decks="infinite", **lines)
    forth, back = pagador.compare(a, b), pagador.compare(b, a)
    shares = {line.line: line.effect for line in forth.lines}
    assert (len(shares), forth.every_order) == (changes, every_order)
    gap = pagador.analyze(b).house_edge - pagador.analyze(a).house_edge
    assert [forth.gap, -back.gap, sum(shares.values())] == pytest.approx([gap] * 3, abs=1e-12)
    assert {line.line: -line.effect for line in back.lines} == pytest.approx(shares, abs=1e-12)
    assert all(share < 0 for name, share in shares.items() if name.startswith("bonuses."))
    assert set(back.cells) == {CellChange(c.row, c.upcard, c.after, c.before) for c in forth.cells}


def test_a_game_with_no_upcard_against_one_with_even_money():
    # Half-way between the two lies a game that no rulebook may state.
    a = pagador.load("standard", decks="infinite", even_money=True, blackjack_pays="1:1")
    b = pagador.load("standard", decks="infinite", hole_card="both_hidden", blackjack_pays="1:1")
    comparison = pagador.compare(a, b)
    assert sum(line.effect for line in comparison.lines) == pytest.approx(comparison.gap)
    assert all(line.effect > 0 for line in comparison.lines)


def test_changed_cells():
    assert CellChange("H10", 5, "Dh", "H") in pagador.compare(BUENOS_AIRES, CORDOBA).cells


@pytest.mark.parametrize(("width", "longest_bar"), [(120, 16), (80, 10), (69, 0)])
def test_bars_give_way_to_the_names_of_rules(cli, monkeypatch, width, longest_bar):
    monkeypatch.setattr(out, "width", width)
    told = cli("compare", "cordoba", "buenos-aires").out
    assert "dealer_blackjack_takes  all        original_unless_all_bust  -0.1113" in told
    assert max(line.count("█") for line in told.splitlines()) == longest_bar


def test_a_rulebook_against_itself(cli):
    assert "No line differs" in cli("compare", "cordoba", "cordoba").out


def test_sweep_gives_every_combination_in_order(cli):
    vary = ["--vary", "surrender=none,late", "--vary", "decks=1,8"]
    rows = cli("sweep", "cordoba", *vary, "--format", "json").json["rows"]
    assert [list(row["rules"].values()) for row in rows] == [
        [surrender, decks] for surrender in ("none", "late") for decks in (1, 8)
    ]
    assert all(row["house_edge"] == edge("cordoba", **row["rules"]) for row in rows)
    table = csv.DictReader(cli("sweep", "cordoba", *vary, "--format", "csv").out.splitlines())
    assert [float(row["house_edge"]) for row in table] == [row["house_edge"] for row in rows]


def test_a_sweep_of_further_lines_keeps_the_bonuses(tmp_path):
    file = with_bonuses("wins 1:1: count 5", tmp_path)
    vary = {"hole_card": ["peek_ace", "both_hidden"], "no_split": ["none", "4,5,8"]}
    rows = pagador.sweep(pagador.load(file, decks="infinite"), vary, jobs=1)
    assert len({row.house_edge for row in rows}) == 4
    for row in rows:
        alone = pagador.analyze(pagador.load(file, decks="infinite", **row.rules))
        assert (row.house_edge, row.chart) == (alone.house_edge, alone.chart)


def test_the_grid_is_the_same_on_any_number_of_cores():
    reports = []
    rows = grid_rows(jobs=3, progress=lambda *report: reports.append(report))
    assert reports[-1] == (5760, 5760)
    assert rows == grid_rows(jobs=1)


@pytest.mark.parametrize(
    ("vary", "cause"),
    [
        (["decks=1,99"], "1 to 16"),
        (["deks=1"], "decks"),
        (["even_money=true,false", "hole_card=peek,both_hidden"], "cannot be combined"),
        (["blackjack_pays=1,5"], "one value or two"),
        (
            [
                f"{line}={','.join(f'{n}:7' for n in range(1, 501))}"
                for line in ("blackjack_pays", "blackjack_tie_pays")
            ],
            "250,000 rule sets, and the limit is 200,000",
        ),
    ],
)
def test_bad_sweeps(cli, vary, cause):
    run = cli("sweep", "standard", *(f"--vary={text}" for text in vary))
    assert run.status == 2
    assert cause in run.err


def test_a_trailing_comma_and_a_lone_value(cli):
    rows = cli("sweep", "cordoba", "--vary", "decks=6,", "--format", "json").json["rows"]
    assert [row["house_edge"] for row in rows] == [
        pagador.sweep(CORDOBA, {"decks": 6})[0].house_edge
    ]
