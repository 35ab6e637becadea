"""Every key and channel. The part in braces picks the Redis Cluster slot."""

from datetime import date
from typing import Final

DAILY_SEED: Final = "golf:daily-seed"
WORKER_CHANNEL_PREFIX: Final = "golf:push:"


def of_player(player: str, part: str) -> str:
    return f"golf:{{p:{player}}}:{part}"


def player(player: str) -> str:
    return of_player(player, "player")


def game(player: str, game: str) -> str:
    return of_player(player, f"game:{game}")


def game_index(player: str) -> str:
    return of_player(player, "games")


def days(player: str) -> str:
    return of_player(player, "days")


def day_field(day: date, rules: str) -> str:
    return f"{day}:{rules}"


def rounds(player: str) -> str:
    return of_player(player, "rounds")


def of_day(day: date, rules: str, part: str) -> str:
    return f"golf:{{d:{day}:{rules}}}:{part}"


def of_round(code: str, part: str) -> str:
    return f"golf:{{r:{code}}}:{part}"


def transfer(digest: str) -> str:
    return f"golf:transfer:{digest}"


def counter(limit: str, digest: str) -> str:
    return f"golf:limit:{limit}:{digest}"


def worker(worker: str) -> str:
    return f"golf:worker:{worker}"


def worker_channel(worker: str) -> str:
    return WORKER_CHANNEL_PREFIX + worker
