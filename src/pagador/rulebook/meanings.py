"""What each key of a rulebook file is for: the comments of a new file, and the schema's hints."""

LINE_MEANINGS = {
    "decks": "Decks in the shoe.",
    "dealer_soft_17": "What the dealer does on a 17 that counts an ace as 11.",
    "hole_card": (
        "The dealer's second card: checked at once for a blackjack (peek), seen by nobody until"
        " the players finish (face_down), or not dealt until then (none)."
    ),
    "dealer_blackjack_takes": (
        "What a dealer blackjack wins: exactly one bet (original), or doubles and splits too (all)."
    ),
    "blackjack_pays": "What a player's blackjack wins. 21 after a split is no blackjack.",
    "blackjack_tie_pays": "What a player's blackjack wins against the dealer's. 0 is a tie.",
    "double_on": "Which two-card hands may double. Ranges are hard totals.",
    "double_after_split": "Whether a split hand may double. Split aces never do.",
    "max_hands": "How many hands splitting may make. 1 means no splitting.",
    "split_aces": "Split aces get one card each, play on as any hand, or aces may not be split.",
    "resplit_aces": "Whether a split ace that draws another ace may be split again.",
    "surrender": (
        "Giving up the first two cards for half the bet. A late one still loses the whole bet to a"
        " dealer blackjack; early_not_ace is early, and not allowed against an ace."
    ),
    "declare_ace": (
        "Whether an ace among the first two cards is fixed at 1 or 11: never, in the opening hand,"
        " or in split hands too."
    ),
    "side_bet": (
        "Half the bet, at 2:1, on a dealer blackjack (offered after the deal, or early, before the"
        " second cards) or on a ten for the player's own first ace (challenge)."
    ),
    "double_card": "Whether the card of a double stays hidden until the dealer has played.",
    "seat_must_bet": "Whether keeping a seat obliges a bet in each round.",
    "min_players": "Seated bettors needed to start.",
    "back_betting": "Whether people standing, or at another box, may bet.",
}

KEY_MEANINGS = {
    "format": "The version of this file format.",
    "id": "Part of the page's address. A built-in rulebook's id replaces that rulebook.",
    "name": "The name shown on the site.",
    "note": "What a reader should know. Shown on the site.",
    "priced": "false if too little is known to give a house edge.",
    "published": "A house edge that someone else printed, to show beside ours.",
    "house_edge": 'As printed, with its sign: "2.08%".',
    "documents": "The documents, by id. A source file named after an id is that document.",
    "title": "The document's title.",
    "issuer": "Who issued or wrote it.",
    "date": "The document's own date.",
    "address": "Where it is on the web.",
    "read_on": "The day it was read.",
    "found_silent": "Topics on which this reader of the whole rulebook found nothing.",
    "lines": "The rule lines. One that is left out is unread.",
    "standing": "How the value is known. A silent or unread one is assumed.",
    "clauses": "Passages of the documents, by id. A stated line cites at least one.",
    "source": "The document of whoever reported the value or figure, or found the silence.",
    "readings": "Other plausible values of an assumed line. Left out, the usual ones are taken.",
    "caveat": "A doubt, shown wherever the line is cited.",
    "document": "The id of the document that the passage is in.",
    "section": 'As the document numbers it, in quotes: "9.10".',
    "summary": "What the passage says, in your own words. Shown on the site.",
    "topics": "What the clause settles besides rule lines.",
    "starts": "The passage's first words, from `pagador cite`.",
    "ends": "The passage's last words, from `pagador cite`.",
    "digest": "The passage's fingerprint, from `pagador cite`.",
    "quote": "The whole passage, in place of starts, ends and digest.",
}
