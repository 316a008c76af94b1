"""Runs any generator of rounds: on workers that share the chunks, or inline for a command. The numbers are the same."""
