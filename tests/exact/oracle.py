"""A slow, plain second opinion: every order of the cards, in exact fractions.

It uses none of the engine's shortcuts, nor the compiled tables. The hole card is dealt when the
table deals it, and split hands are played one after another against the same dealer.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

DOUBLES = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11), "11": (11,), "none": ()}
CELLS = {"Dh": "DH", "Ds": "DS", "Rh": "RH", "Rs": "RS", "Rp": "RP"}


class Hand(NamedTuple):
    cards: tuple
    split: int = 0
    fixed: int = 0  # aces whose value was declared
    high: bool = False  # one of them as 11

    def plus(self, card):
        return self._replace(cards=tuple(sorted((*self.cards, card))))

    @property
    def soft(self):
        return self.cards.count(1) > self.fixed and sum(self.cards) + 10 * self.high <= 11

    @property
    def total(self):
        return sum(self.cards) + 10 * self.high + 10 * self.soft

    def declare(self, token):
        return self._replace(fixed=self.cards.count(1), high=token == "11")


def draws(shoe):
    for index, count in enumerate(shoe):
        if count:
            rest = (*shoe[:index], count - 1, *shoe[index + 1 :])
            yield index + 1, Fraction(count, sum(shoe)), rest


def without(shoe, cards):
    return tuple(count - cards.count(card) for card, count in enumerate(shoe, 1))


class Oracle:
    """Follows `chart`, or with None the best play for the exact cards (CDZ-)."""

    def __init__(self, rules, shoe, chart=None):
        self.rules, self.shoe, self.chart = rules, shoe, chart
        for name in ("turn", "settle", "dealer", "unsplit_value", "choose"):
            setattr(self, name, cache(getattr(self, name)))

    def moment(self, power):
        """The mean of a round's net raised to `power`."""
        return sum(
            p1 * p2 * p3 * self.deal(shoe3, up, Hand((first,)).plus(second), None, power)
            for first, p1, shoe1 in draws(self.shoe)
            for up, p2, shoe2 in draws(shoe1)
            for second, p3, shoe3 in draws(shoe2)
        )

    def legal(self, hand, up, hands):
        rules, two = self.rules, len(hand.cards) == 2
        limit = 99 if rules.max_hands == "unlimited" else rules.max_hands
        pair = two and not hand.fixed and hand.cards[0] == hand.cards[1] and hands < limit
        if hand.cards == (1, 1):
            pair = pair and rules.split_aces != "none" and (not hand.split or rules.resplit_aces)
        offered = rules.surrender != "none" and (rules.surrender, up) != ("early_not_ace", 1)
        extra = ["R"] * (two and offered and not hand.split) + ["P"] * pair
        if hand.total >= 21:
            return ["S"]
        if hand.split == 1 and rules.split_aces == "one_card":
            return ["S", *extra]
        asked = rules.declare_ace == "every_hand" or (
            rules.declare_ace == "opening" and not hand.split
        )
        if two and asked and hand.soft:
            return [*extra, "1", "11"]
        double = two and hand.total in DOUBLES[rules.double_on]
        if hand.split:
            double = double and rules.double_after_split and hand.split != 1
        return ["S", "H", *["D"] * double, *extra]

    def choose(self, hand, up, hands):
        legal = self.legal(hand, up, hands)
        if hand.split and "P" in legal:
            return "P"
        if len(legal) == 1:
            return legal[0]
        if self.chart is None:
            return max(legal, key=lambda play: self.judge(hand, up, hands, play))
        wishes = []
        if len(hand.cards) == 2 and hand.cards[0] == hand.cards[1] and not hand.split + hand.fixed:
            wishes += self.cell(f"P{hand.cards[0]}", up)
        if "1" in legal:
            token = self.chart.cell(f"A{hand.cards[1]}", up)
            gives_up = self.choose(hand.declare(token), up, hands) == "R"
            wishes.append("R" if gives_up else token)
        wishes += self.cell(f"{'S' if hand.soft else 'H'}{hand.total}", up)
        return next(play for play in wishes if play in legal)

    def cell(self, row, up):
        cell = self.chart.cell(row, up) if row in self.chart.rows else ""
        return list(CELLS.get(cell, cell))

    def judge(self, hand, up, hands, play):
        if play in ("1", "11"):
            declared = hand.declare(play)
            return max(self.judge(declared, up, hands, p) for p in self.legal(declared, up, hands))
        return self.unsplit_value(hand._replace(split=0), up, play)

    def unsplit_value(self, hand, up, play):
        return self.deal(without(self.shoe, (*hand.cards, up)), up, hand, play, 1)

    def deal(self, shoe, up, hand, play, power):
        """From the hole card on. `play` is the first play, or None to follow the strategy."""
        rules = self.rules
        play = play or self.choose(hand, up, 1)
        if play == "R" and rules.surrender != "late":
            return Fraction(-1, 2) ** power
        total = 0
        holes = [(None, 1, shoe)] if rules.hole_card == "none" else draws(shoe)
        for hole, chance, rest in holes:
            dealer = (up, hole) if hole else (up,)
            if hand.cards == (1, 10) and not hand.fixed:
                value = self.settle(rest, dealer, "blackjack", power)
            elif rules.hole_card == "peek" and sorted(dealer) == [1, 10]:
                value = (-1) ** power
            else:
                value = self.turn(rest, dealer, (), hand, 0, play, power)
            total += chance * value
        return total

    def turn(self, shoe, dealer, done, hand, waiting, play, power):
        def go_on(shoe, hand, waiting=waiting):
            return self.turn(shoe, dealer, done, hand, waiting, None, power)

        def finish(shoe, last, stake):
            ended = tuple(sorted((*done, (min(max(last.total, 16), 22), stake))))
            if not waiting:
                return self.settle(shoe, dealer, ended, power)
            following = Hand((hand.split,), hand.split)
            return self.turn(shoe, dealer, ended, following, waiting - 1, "H", power)

        match play or self.choose(hand, dealer[0], len(done) + 1 + waiting):
            case "S":
                return finish(shoe, hand, 1)
            case "H":
                return sum(p * go_on(rest, hand.plus(card)) for card, p, rest in draws(shoe))
            case "D":
                return sum(p * finish(rest, hand.plus(card), 2) for card, p, rest in draws(shoe))
            case "R":
                return self.settle(shoe, dealer, "surrender", power)
            case "P":
                half = Hand(hand.cards[:1], hand.cards[0])
                return self.turn(shoe, dealer, done, half, waiting + 1, "H", power)
            case token:
                return go_on(shoe, hand.declare(token))

    def dealer(self, shoe, hand):
        """The chance of each final total."""
        if hand.cards == (1, 10):
            return {"blackjack": 1}
        hits_soft_17 = self.rules.dealer_soft_17 == "hit" and hand.soft
        if hand.total >= 17 + hits_soft_17:
            return {min(hand.total, 22): 1}
        assert sum(shoe), "the shoe ran dry"
        totals = {}
        for card, chance, rest in draws(shoe):
            for total, then in self.dealer(rest, hand.plus(card)).items():
                totals[total] = totals.get(total, 0) + chance * then
        return totals

    def settle(self, shoe, dealer, hands, power):
        totals = self.dealer(shoe, Hand(tuple(sorted(dealer))))
        return sum(chance * self.net(hands, total) ** power for total, chance in totals.items())

    def net(self, hands, dealer):
        rules = self.rules
        if hands == "blackjack":
            return rules.blackjack_tie_pays if dealer == "blackjack" else rules.blackjack_pays
        if hands == "surrender":
            return -1 if dealer == "blackjack" else Fraction(-1, 2)
        if dealer == "blackjack":
            takes_all = rules.dealer_blackjack_takes == "all"
            return -sum(stake for _, stake in hands) if takes_all else -1
        return sum(
            -stake if total > 21 or total < dealer <= 21 else 0 if total == dealer else stake
            for total, stake in hands
        )
