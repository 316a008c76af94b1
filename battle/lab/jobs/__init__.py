"""Runs lab studies: on workers that share the chunks, or inline for a command. The numbers are the same."""
