"""Fights as documents that a browser can play, and the saved ones among them."""

from battle.replays.document import Document, duel_replay, dummy_replay, gauntlet_replay, matchup_replay, presented
from battle.replays.store import save_replay

__all__ = ["Document", "duel_replay", "dummy_replay", "gauntlet_replay", "matchup_replay", "presented", "save_replay"]
