"""Random games that hold the browser's engine to the server's.

Each ruleset has a file with a game on each line: deal number, steps, final status, score, and a
CRC-32 of the description of every position on the way. tests/js/vectors.test.js reads them too.
After a change to the rules, write them again with ``python -m tests.vectors.games``.
"""

import random
import re
import zlib
from pathlib import Path

from game.engine.deals import LAST_DEAL_NUMBER, numbered_deck
from game.engine.history import History
from game.engine.position import DRAW, Status
from game.engine.rules import Rules

GAMES = 1000
SEARCH_BUDGET = 20_000
# Where the generator changes, and where its seed gains a 32-bit word.
EDGES = [1, 31_999, 32_000, 2**32 - 1, 2**32, 2**53 + 1, 2**64 - 1, 2**64, LAST_DEAL_NUMBER]


def vector_file(rules):
    return Path(__file__).with_name(f"{rules}.txt")


def after(history, step):
    match step:
        case "d":
            return history.after(DRAW)
        case "u":
            return history.undone()
        case "r":
            return history.redone()
        case _ if step.startswith("("):
            return history.rewound(int(step[1:-1]))
    return history.after(history.position.columns[int(step)][-1])


def legal_moves(position):
    plays = "".join(str(position.column_of(card)) for card in position.playable)
    return plays + ("d" if position.stock and position.status is Status.PLAYING else "")


def describe(history):
    now = history.position
    legal = legal_moves(now) + "u" * (now.moves > 0) + "r" * (now.moves < len(history.line))
    cards = "/".join(map("".join, (*now.columns, history.pile, now.stock)))
    counts = f"{now.moves} {now.score} {now.chain} {now.longest_chain} {now.strokes}"
    return f"{cards} {history.line} {counts} {now.status} {legal}\n"


def vector(rules, deal, steps):
    history = History.dealt(numbered_deck(int(deal)), rules)
    checksum = zlib.crc32(describe(history).encode())
    for step in re.findall(r"\(\d+\)|.", steps):
        history = after(history, step)
        checksum = zlib.crc32(describe(history).encode(), checksum)
    return f"{deal} {steps} {history.position.status} {history.position.score} {checksum:08x}"


def winning_line(start):
    """Random play almost never wins, so some games follow a short depth-first search."""
    stack, seen = [start], set()
    while stack and len(seen) < SEARCH_BUDGET:
        history = stack.pop()
        now = history.position
        if now.status is Status.WON:
            return history.line
        key = (*map(len, now.columns), len(now.stock), now.waste[0])
        if key not in seen:
            seen.add(key)
            stack += [after(history, step) for step in reversed(legal_moves(now))]
    return ""


def random_steps(history, rng, *, searches):
    steps = winning_line(history) if searches else ""
    if steps:
        return steps + rng.choice(["", "ur", "uurr", "u", f"({rng.randrange(len(steps))})r"])
    while history.position.status is Status.PLAYING or rng.random() < 0.2:
        now, luck = history.position, rng.random()
        moves = legal_moves(now)
        if now.moves and (luck < 0.06 or not moves):
            step = "u"
        elif now.moves and luck < 0.07:
            step = f"({rng.randrange(now.moves)})"
        elif now.moves < len(history.line) and luck < 0.5:
            step = "r"
        else:
            step = rng.choice(moves if luck > 0.9 else moves.rstrip("d") or moves)
        history = after(history, step)
        steps += step
    return steps


def write_vectors(rules):
    rng = random.Random(str(rules))
    deals = EDGES + [rng.randrange(1, 10 ** rng.randint(3, 20)) for _ in range(GAMES - len(EDGES))]
    lines = []
    for index, deal in enumerate(deals):
        start = History.dealt(numbered_deck(deal), rules)
        lines.append(vector(rules, deal, random_steps(start, rng, searches=index % 10 == 0)))
    vector_file(rules).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    for ruleset in Rules:
        write_vectors(ruleset)
