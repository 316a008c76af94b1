"""The art page: what has a sprite, how it looks in play, and batch uploads."""
