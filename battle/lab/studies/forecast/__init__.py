"""Simulated players live under the game's reward rules, to show how long its content lasts."""
