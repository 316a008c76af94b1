"""What people play on the ladder and how it goes, counted from stored matches. A match writes nothing for it."""
