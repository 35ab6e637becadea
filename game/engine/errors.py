"""The two ways input can be wrong. Each message is fit to show a player."""


class MalformedError(ValueError):
    """The text is not a card, a ruleset, a deal number or a board."""


class IllegalMoveError(ValueError):
    """The move is well formed, but the rules do not allow it here."""
