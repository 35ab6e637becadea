"""Players' names: generated ones, what a chosen one may be, and telling equal ones apart."""

import hashlib
from collections import Counter
from collections.abc import Collection, Mapping
from functools import cache, lru_cache
from typing import Final, TypeAlias

import regex

from game.engine.messages import Message
from game.model.errors import BadMessageError
from game.players import name_text
from game.players.services import Services
from game.store import players
from game.store.client import RedisClient

# A chosen name is text, and a generated one is worded at the edge.
Name: TypeAlias = str | Message

LONGEST: Final = 20

# The lengths of the word lists. Changing either renames every player who has chosen no name.
ADJECTIVES: Final = 64
NOUNS: Final = 48

# What the site's own tables call a row, in each of its languages.
_RESERVED: Final = (
    *("Coach", "The coach", "You", "Player who left", "Removed player", "Former member"),
    *("Der Coach", "Trainer", "Der Trainer", "Du", "Sie"),
    *("Ausgestiegen", "Entfernt", "Ehemaliges Mitglied"),
    *("Entrenador", "El entrenador", "El coach", "Tú", "Usted"),
    *("Alguien que salió", "Persona expulsada", "Exmiembro"),
    *("Le coach", "Entraîneur", "L'entraîneur", "Toi", "Vous"),
    *("Personne partie", "Personne retirée", "Ancien membre"),
    *("Doppelte Teilnahme", "Fila duplicada", "Place en double"),
    *("Divot Bot", "Bunker Bot", "Wedge Bot", "Driver Bot", "Birdie Bot"),
)

_skeleton: Final = lru_cache(maxsize=4096)(name_text.skeleton)


def generated(player: str) -> Name:
    choice, adjective = divmod(_hash(f"name {player}"), ADJECTIVES)
    choice, noun = divmod(choice, NOUNS)
    return Message("generated_name", adjective=adjective, noun=noun, number=choice % 90 + 10)


def cleaned(text: str) -> str | None:
    """A chosen name as it will be shown, or None if the text is blank."""
    name = name_text.cleaned(text, LONGEST)
    # "Sam (You)" would pass for the reader's own row.
    if name and any(_letters(part) in _reserved() for part in (name, *regex.split(r"[(\[]", name))):
        raise BadMessageError("name_reserved")
    return name


def shown(player: str, stored: str | None) -> Name:
    """A stored name may be one that is no longer accepted. It is left as it is, but not shown."""
    return (stored and _acceptable_part(stored)) or generated(player)


async def load(redis: RedisClient, player_ids: Collection[str]) -> dict[str, Name]:
    """Each player's name on its own."""
    chosen = await players.chosen_names(redis, player_ids)
    return {player: shown(player, chosen.get(player)) for player in player_ids}


async def load_public(services: Services, player_ids: Collection[str]) -> dict[str, Name]:
    """Each player's name as strangers see it."""
    if services.public_names == "generated":
        return {player: generated(player) for player in player_ids}
    return await load(services.redis, player_ids)


async def look_up(redis: RedisClient, player_ids: Collection[str]) -> dict[str, Name]:
    """Names for one table."""
    return told_apart(await load(redis, player_ids))


def told_apart(names: Mapping[str, Name]) -> dict[str, Name]:
    """Names that look alike get a number, as in "Sam #42". A player's is the same on any table."""
    result, digits = dict(names), dict.fromkeys(names, 1)
    alike = _alike(result) | _like_a_generated_name(names)
    # Two numbers may be equal too, or someone may have chosen the name "Sam #42".
    while alike:
        for player in alike:
            digits[player] += 1
            result[player] = _numbered(names[player], number_of(player)[: digits[player]])
        alike = {player for player in _alike(result) if digits[player] < 12}
    return result


def number_of(player: str) -> str:
    """The number after a player's name on a table is the start of these digits."""
    return str(_hash(f"number {player}"))[::-1]


def _numbered(name: Name, number: str) -> Name:
    if isinstance(name, str):
        return f"{name} #{number}"
    return Message("numbered_name", name=name, number=number)


def _alike(names: Mapping[str, Name]) -> set[str]:
    looks = {
        player: _skeleton(name) if isinstance(name, str) else name for player, name in names.items()
    }
    counts = Counter(looks.values())
    return {player for player, look in looks.items() if counts[look] > 1}


def _like_a_generated_name(names: Mapping[str, Name]) -> set[str]:
    """A generated name could be copied in any language, so only its shape and number are tested."""
    numbers = {
        _skeleton(str(name.params["number"]))
        for name in names.values()
        if isinstance(name, Message)
    }
    return {
        player
        for player, name in names.items()
        if isinstance(name, str) and name.count(" ") > 1 and _skeleton(name.split()[-1]) in numbers
    }


@lru_cache(maxsize=4096)
def _acceptable_part(stored: str) -> str | None:
    try:
        return cleaned(name_text.visible_part(stored))
    except BadMessageError:
        return None


@cache
def _reserved() -> frozenset[str]:
    return frozenset(map(_letters, _RESERVED))


def _letters(text: str) -> str:
    return regex.sub(r"[^\p{L}\p{N}]", "", name_text.skeleton(text))


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8])
