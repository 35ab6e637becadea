"""How long the site has really run, and what its system clock has done meanwhile."""

from typing import ClassVar, Final

from msgspec import field

from game.model import days
from game.model.documents import Document, Part

# Far more than machines' clocks differ by, or than passes between two readings.
JUMP_MS: Final = 600_000
_JUMPS_KEPT: Final = 20


class Correction(Part):
    """The clock had run ahead, and was put back."""

    number: int
    back_to_ms: int


class SiteTime(Document, kw_only=True):
    FORMAT: ClassVar[int] = 1

    uptime_ms: int = 0
    # What the system clock said at that uptime.
    clock_ms: int
    # The clock less the uptime, before each of its latest jumps forward. Time switched off is one.
    earlier_offsets_ms: list[int] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    next_sweep_ms: int = 0

    @property
    def epoch(self) -> int:
        """Store this with any result that is final because the clock has passed a deadline."""
        return self.corrections[-1].number if self.corrections else 0

    def was_premature(self, deadline_ms: int, epoch: int) -> bool:
        """Whether only a clock that was ahead had passed the deadline in that epoch."""
        return any(
            each.number > epoch and each.back_to_ms < deadline_ms for each in self.corrections
        )

    def advance(self, ran_ms: int, clock_ms: int) -> int:
        """Count running time. Returns how far the clock has jumped, or 0."""
        offset_ms = self.clock_ms - self.uptime_ms
        jump_ms = clock_ms - self.clock_ms - ran_ms
        if abs(jump_ms) < JUMP_MS:
            # With nothing to count, the document stays as it is and needs no write.
            if ran_ms:
                self.uptime_ms, self.clock_ms = self.uptime_ms + ran_ms, clock_ms
            return 0
        self.uptime_ms, self.clock_ms = self.uptime_ms + ran_ms, clock_ms
        # A clock that had lost the date shows no time to which it could be right to go back.
        if jump_ms > 0 and offset_ms > days.start_ms(days.FIRST_DAY):
            self.earlier_offsets_ms = [*self.earlier_offsets_ms, offset_ms][-_JUMPS_KEPT:]
        elif jump_ms < 0 and self._undoes_a_jump(offset_ms + jump_ms):
            correction = Correction(self.epoch + 1, clock_ms)
            self.corrections = [*self.corrections, correction][-_JUMPS_KEPT:]
        return jump_ms

    def _undoes_a_jump(self, offset_ms: int) -> bool:
        """A clock that goes back further than it jumped forward, as to 1970, is wrong now."""
        return any(offset_ms > earlier - JUMP_MS for earlier in self.earlier_offsets_ms)
