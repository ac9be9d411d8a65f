"""The generator, and the cards that its words pick."""

from collections import Counter

import numpy as np
import pytest
from numba import njit
from numpy.random.bit_generator import ISeedSequence

from pagador.simulation.choosing import choose, choose_again, choose_several
from pagador.simulation.generator import LANES, WORDS, new_generator, refill, rewind, seed_words
from pagador.simulation.shoes import LEFT, NO_PLACE, draw, new_shoe
from pagador.simulation.vectors import GROUP

ONE_DECK = (4,) * 9 + (16,)


class GivenWords(ISeedSequence):
    def __init__(self, words):
        self.words = words

    def generate_state(self, n_words, dtype=np.uint32):
        return self.words.copy()


def shoes_of(counts, how_many):
    return np.full(how_many, new_shoe(counts))


def with_a_group_to_spare(left):
    return np.array([*left, *[0] * GROUP], np.uint32)


def state_of(generator):
    return [generator[name][:LANES].tolist() for name in ("a", "b", "c", "counter")]


@njit
def choose_each(generator, left, count):
    rows = np.empty((1, len(left)), np.uint32)
    places = rows[0, :count]
    if not choose(generator, left, 0, rows, count, 1, 0):
        for index in range(count):
            places[index] = places[index] if left[index] else NO_PLACE
        choose_again(generator, left, 0, places)
    return places


@njit
def choose_at_once(generator, left, count, cards, step):
    places = np.empty((cards, len(left)), np.uint32)
    choose_several(generator, left, places, count, cards, step)
    return places[:, :count]


@njit
def step_back(generator, count):
    rewind(generator, count)


@njit
def draw_each(shoes, places):
    return [draw(shoes[index], place, 1) for index, place in enumerate(places)]


def draw_one_each(generator, shoes):
    left = with_a_group_to_spare(shoes["totals"][:, LEFT])
    return np.array(draw_each(shoes, choose_each(generator, left, len(shoes))))


def drawn_by_word(word, counts):
    """The card that a word picks. If it is refused, the next words are tiny and pick the first."""
    generator = new_generator(0, 0)
    generator["b"][0] = generator["c"][0] = generator["counter"][0] = 0
    generator["a"][0] = word
    shoes = shoes_of(counts, 1)
    card = int(draw_one_each(generator, shoes)[0])
    left = new_shoe([n - (i == card) for i, n in enumerate(counts)])
    assert shoes["totals"][0, :-1].tolist() == left["totals"][:-1].tolist()
    return card


def test_every_lane_is_numpys_sfc64():
    generator, outputs = new_generator(7, 3), []
    for _ in range(200):
        refill(generator, WORDS)
        words = generator["words"].astype(np.uint64)
        outputs.append(words[0::2] | words[1::2] << np.uint64(32))
    for lane, words in zip(np.array(outputs).T, seed_words(7, 3).T, strict=True):
        assert lane.tolist() == np.random.SFC64(GivenWords(words)).random_raw(200).tolist()


@pytest.mark.parametrize("count", [1, 2, 7, 8, 9, 14, WORDS - 1, WORDS])
def test_the_vector_steps_take_the_same_words_as_the_plain_ones(count):
    vectors, plain = new_generator(5, 0), new_generator(5, 0)
    left = with_a_group_to_spare(np.random.default_rng(count).integers(1, 833, count))
    for _ in range(3):
        places = choose_each(vectors, left, count)
        refill(plain, count)
        products = plain["words"][:count].astype(np.uint64) * left[:count]
        assert places.tolist() == (products >> np.uint64(32)).tolist()
        assert state_of(vectors) == state_of(plain)


@pytest.mark.parametrize("step", [0, 1])
@pytest.mark.parametrize("refused_card", [None, 0, 1, 3])
def test_cards_chosen_at_once_are_those_chosen_in_turn(refused_card, step):
    count, generators = 11, [new_generator(6, 0), new_generator(6, 0)]
    for generator in generators if refused_card is not None else ():
        # An output of 0 is refused for any number of cards but a power of two.
        generator["a"][2] = -(int(generator["b"][2]) + int(generator["counter"][2])) % 2**64
        for _ in range(refused_card):
            step_back(generator, count)
    words_before = int(generators[0]["counter"][0])
    left, in_turn = with_a_group_to_spare([416] * count), []
    for card in range(4):
        held = with_a_group_to_spare([416 - card * step] * count)
        in_turn.append(choose_each(generators[1], held, count).tolist())
    assert choose_at_once(generators[0], left, count, 4, step).tolist() == in_turn
    assert state_of(generators[0]) == state_of(generators[1])
    assert left[:count].tolist() == [416 - 4 * step] * count
    assert (int(generators[0]["counter"][0]) - words_before > 4) == (refused_card is not None)


def test_no_two_streams_start_alike():
    words = [seed_words(seed, chunk) for seed in (0, 1, 2**32, 2**70) for chunk in (0, 1, 2**32)]
    assert len(np.unique(words)) == 12 * 3 * LANES


@pytest.mark.parametrize(
    "counts", [(1,) * 10, (1, 0, 1, 0, 0, 1, 1, 1, 1, 1), (1, 1, 1) + (0,) * 7]
)
def test_each_card_is_picked_by_exactly_as_many_words(counts):
    """A card's words are a run of consecutive ones, of which only the first can be refused."""
    cards = [card for card, count in enumerate(counts) if count]
    starts = [-(-place * 2**32 // len(cards)) for place in range(len(cards) + 1)]
    for place, card in enumerate(cards[1:], start=1):
        first, last = starts[place], starts[place + 1] - 1
        assert drawn_by_word(first + 1, counts) == drawn_by_word(last, counts) == card
        refused = drawn_by_word(first, counts) != card
        assert last - first + 1 - refused == 2**32 // len(cards)


@pytest.mark.parametrize("deck", [ONE_DECK, (1,) * 52])
@pytest.mark.parametrize("decks", [1, 16])
def test_a_shoe_gives_up_each_of_its_cards_once(deck, decks):
    counts = [decks * count for count in deck]
    generator, shoes = new_generator(1, 0), shoes_of(counts, 100)
    dealt = np.array([draw_one_each(generator, shoes) for _ in range(52 * decks)])
    assert all(np.bincount(cards).tolist() == counts for cards in dealt.T)
    assert min(draw_one_each(generator, shoes)) >= len(counts)


def test_every_order_of_a_shoe_is_as_likely():
    generator, orders, counts = new_generator(2, 0), Counter(), (1, 0, 0, 0, 1, 1, 0, 0, 0, 1)
    for _ in range(240):
        shoes = shoes_of(counts, 1000)
        orders.update(
            zip(*(draw_one_each(generator, shoes).tolist() for _ in range(4)), strict=True)
        )
    assert len(orders) == 24
    chi_squared = sum((times - 10_000) ** 2 / 10_000 for times in orders.values())
    assert chi_squared < 49.7  # passed by chance once in a thousand, with 23 degrees of freedom
