def xp_for_level(level: int) -> int:
    """What it takes to go from this level to the next."""
    return 100 * level + 10 * level**2


def advanced(level: int, experience: int) -> tuple[int, int]:
    """Spends experience on as many levels as it buys, and returns the level and what is left over."""
    while experience >= xp_for_level(level):
        experience -= xp_for_level(level)
        level += 1
    return level, experience
