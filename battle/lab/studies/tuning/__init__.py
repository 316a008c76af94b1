"""Tune: the smallest change to many numbers that reaches a goal."""
