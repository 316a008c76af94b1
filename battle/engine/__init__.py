"""The simulator: Numba over NumPy records. `battle.simulator` is the way in."""

ENGINE_VERSION = 1
"""Goes up whenever the same content and seed would give another result."""
