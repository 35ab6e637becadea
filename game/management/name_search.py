"""Finding players by the name shown. Names have no index, so this reads every player once."""

import re
from functools import cache

from django.conf import settings

from game.engine.messages import Message
from game.players import names
from game.players.name_text import skeleton
from game.store import keys, players
from game.store.client import RedisClient
from game.web.wording.catalog import word

# As in "Sam #42", which tells one Sam from another on a table.
_NUMBERED = re.compile(r"(.+?)\W*#(\d+)\W*")
_remembered_skeleton = cache(skeleton)


async def find(redis: RedisClient, text: str) -> list[str]:
    """Players' ids, with the names that match whole before the chosen names that hold the text."""
    readings = [(skeleton(text), "")]
    if numbered := _NUMBERED.fullmatch(text):
        readings.append((skeleton(numbered[1]), numbered[2]))
    is_partial: dict[str, bool] = {}
    prefix, suffix = keys.player("*").split("*")
    async for page in redis.scan(keys.player("*")):
        ids = [key.removeprefix(prefix).removesuffix(suffix) for key in page]
        chosen = await players.chosen_names(redis, ids)
        for player in ids:
            own = skeleton(chosen[player]) if player in chosen else None
            for wanted, number in readings:
                if number and not names.number_of(player).startswith(number):
                    continue
                if wanted == own or _is_generated_name(player, wanted):
                    is_partial[player] = False
                elif own and wanted and wanted in own:
                    is_partial.setdefault(player, True)
    return sorted(is_partial, key=lambda player: (is_partial[player], player))


def _is_generated_name(player: str, wanted: str) -> bool:
    """In any language. The number is compared first, since wording a name is slow."""
    name = names.generated(player)
    assert isinstance(name, Message)
    return wanted.endswith(_remembered_skeleton(str(name.params["number"]))) and any(
        skeleton(word(name, language)) == wanted for language, _ in settings.LANGUAGES
    )
