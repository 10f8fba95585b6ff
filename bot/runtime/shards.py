"""Which servers a process serves."""

from typing import NamedTuple


class Shards(NamedTuple):
    """Some of Discord's shards. The default is every server."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    def serve(self, guild: int) -> bool:
        return (guild >> 22) % self.total in self.ids

    @property
    def lead(self) -> bool:
        """Whether this process does the chores that only one of them should."""
        return 0 in self.ids
