"""Which cookies stand for a player."""

from typing import ClassVar

from game.model.documents import Document, Part
from game.model.errors import ErasedError, MergedError, SignedOutError


class Credential(Part, kw_only=True):
    """What a cookie holds."""

    player: str
    # How often the player had signed out other devices when this was issued.
    sign_outs: int = 0
    # A random token, set just before this browser signs out the others. The cookie then survives
    # that sign-out even if the reply with its new count is lost.
    claim: str | None = None
    # On a borrowed device, the player who gets it back.
    lender: "Credential | None" = None


class Access(Document, kw_only=True):
    """Every commit checks this. Most players never have one stored."""

    FORMAT: ClassVar[int] = 1

    sign_outs: int = 0
    # The claim of the cookie that asked for the last sign-out.
    claim: str | None = None
    is_erased: bool = False
    merged_into: Credential | None = None

    def admits(self, credential: Credential) -> bool:
        # A higher count comes from after the backup that the site was restored from.
        return credential.sign_outs >= self.sign_outs or credential.claim == (self.claim or "")

    def require_open(self, credential: Credential | None) -> None:
        """Without a credential, for the site's own changes to a player."""
        if self.is_erased:
            raise ErasedError("erased")
        if credential and not self.admits(credential):
            raise SignedOutError("signed_out")
        if self.merged_into:
            raise MergedError("merged")
