"""Every change to a table is asked for with a request, and made by the referee.

A request is a frozen value, made from a click, a command, a clock or a computer's choice. A feature may
define its own: anything with this `apply` will do.
"""

from typing import Protocol

from bot.tables.table import Table


class Request(Protocol):
    def apply(self, table: Table, now: float) -> Table:
        """The table after the change, or the very same one if there is nothing to do. It may raise `Refusal`.

        It must be pure, because it runs again if another process wrote first.
        """
        ...
