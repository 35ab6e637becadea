"""Players with a past, made over the real socket."""

from tests.support.client import Player


def named(site, name):
    player = Player(site)
    assert player.post("/api/name/", {"name": name}).status == 200
    return player


def finish_daily(player, rules="classic"):
    """A clean finish by drawing the whole stock first, which clears next to nothing."""
    with player.socket() as socket:
        socket.do("daily", rules=rules)
        socket.move(*["draw"] * socket.board["stock"])
        return socket.play_greedily()


def finish_deal(player, deal="2", rules="classic"):
    with player.socket() as socket:
        socket.do("new", rules=rules, deal=deal)
        return socket.play_greedily()


def play_round(player, holes, hand_in):
    """Hands in holes untouched, at 35 strokes each."""
    with player.socket() as socket:
        code = socket.do("round", rules="classic", holes=holes)["round"]
        for _ in range(hand_in):
            socket.do("tee", round=code)
            socket.act("hand_in")
        return code
