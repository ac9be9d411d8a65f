"""The exact engine. docs/method.md explains it; read `solution` first.

Two conventions hold throughout, and keep division out of every loop:

- A value is *weighted*: multiplied by the chance that its cards, the upcard among them, come in
  one given order. The value of drawing is then the plain sum of the values of what is drawn.
- A *return* is the money a hand gets back, its stake included, when the dealer has no blackjack.
  A bust returns nothing, so busts need no listing, and no return depends on the hole-card rules.

An array's last axis is the upcard, at `card - 1`.
"""
