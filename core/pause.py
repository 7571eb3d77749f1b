"""How long a conversation goes without reactions after bad news."""

import math

# The share of the longest pause, by how many members have told of the trouble or answered it.
_LENGTHS = (1 / 6, 1 / 2, 1)
_LAUGHERS_TO_END = 2
_SPARE = 1 / 30  # Added for unread messages, so that a run of them seldom changes the stored end.
_ALLOWANCE_LASTS = 4
"""A member can add one longest pause in all, in this many times its length."""


class Pause:
    def __init__(self, longest: float) -> None:
        self.until = 0.0
        self.is_unsaved = False
        """It has been lengthened, and whoever stores its end has yet to do so."""
        self._longest = longest
        self._troubled_at = self._missed_at = -math.inf
        self._witnesses: set[str | None] = set()
        self._laughers: set[str | None] = set()
        self._troubled: dict[str | None, float] = {}
        self._flooded_at: dict[str | None, float] = {}
        self._allowances: dict[str | None, tuple[float, float]] = {}

    def silences(self, author: str | None, at: float) -> bool:
        """Whoever told of the trouble gets no laugh for a while, even if the rest do."""
        own = (times.get(author, -math.inf) for times in (self._troubled, self._flooded_at))
        told_at = max(*own, self._missed_at)
        return at < self.until or at - told_at < self._longest * _LENGTHS[0]

    def note_trouble(self, member: str | None, at: float, is_theirs: bool) -> None:
        """A member told of trouble, or sympathised with somebody else's."""
        self.expire(at)
        if at - self._troubled_at > self._longest * _LENGTHS[1]:
            self._witnesses.clear()
            self._troubled.clear()
        self._troubled_at = max(at, self._troubled_at)
        self._laughers.clear()
        self._witnesses.add(member)
        if is_theirs:
            self._troubled[member] = at
        wanted = at + self._longest * _LENGTHS[min(len(self._witnesses), len(_LENGTHS)) - 1]
        self._lengthen(wanted, at, member)

    def note_missed(self, at: float, payer: str | None = None) -> None:
        """A message went unread. Anybody may have told of trouble in it, or answered the last.

        If a member may have brought that about, it comes out of this `payer`'s allowance.
        """
        if not self._longest:
            return
        self.expire(at)
        if payer and not self._allowance(payer, at)[1]:
            self._flooded_at[payer] = at
            return
        is_second = at - self._missed_at < self._longest * _LENGTHS[0]
        self._troubled_at = self._missed_at = at
        self._laughers.clear()
        if (wanted := at + self._longest * _LENGTHS[is_second]) > self.until:
            wanted += self._longest * _SPARE
            self.is_unsaved = True
            if payer:
                self._lengthen(wanted, at, payer)
            else:
                self.until = wanted

    def note_laughter(self, member: str | None, joke_at: float) -> None:
        """A member laughed at a harmless joke. Two end the pause, as does the one in trouble."""
        if joke_at >= self._troubled_at:
            self._laughers.add(member)
            if len(self._laughers) >= _LAUGHERS_TO_END or self._troubled.keys() == {member}:
                self.until = 0
                self._witnesses.clear()

    def restore(self, until: float, now: float) -> None:
        """Follow the stored end, which an admin or another process may have changed."""
        if self.is_unsaved:
            until = max(until, self.until)
        if until <= now < self.until:
            self._missed_at = -math.inf
            self._witnesses.clear()
            self._troubled.clear()
        elif until > max(self.until, now):  # The news was heard elsewhere, at some time up to now.
            self._troubled_at = now
            self._laughers.clear()
        self.until = until

    def cancel(self, now: float) -> None:
        """End it, even if its end has not been stored yet."""
        self.is_unsaved = False
        self.restore(0, now)

    def expire(self, now: float) -> None:
        """Keep no member's id for longer than it matters."""
        self._allowances = {m: each for m, each in self._allowances.items() if each[0] > now}
        self._flooded_at = {m: at for m, at in self._flooded_at.items() if now - at < self._longest}
        if now - self._troubled_at > self._longest:
            for members in (self._witnesses, self._laughers, self._troubled):
                members.clear()

    def _lengthen(self, wanted: float, at: float, member: str | None) -> None:
        """Move the end towards `wanted`, as far as the member's allowance goes."""
        start = max(at, self.until)
        renewed_at, left = self._allowance(member, at)
        added = min(left, max(0, wanted - start))
        self._allowances[member] = (renewed_at, left - added)
        if added:
            self.until = start + added

    def _allowance(self, member: str | None, at: float) -> tuple[float, float]:
        """When it is renewed, and the seconds left."""
        return self._allowances.get(member, (at + _ALLOWANCE_LASTS * self._longest, self._longest))
