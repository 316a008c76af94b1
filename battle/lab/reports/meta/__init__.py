"""What the report of the meta shows."""
