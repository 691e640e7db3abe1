"""Reading COMP/CON's files: pilot exports and `.lcp` content packs."""

from engine.lancer.compcon.lcp import Lcp, read_lcp, with_pack
from engine.lancer.compcon.pilots import Mech, Pilot, read_pilot

__all__ = ["Lcp", "Mech", "Pilot", "read_lcp", "read_pilot", "with_pack"]
