"""What a job found: shown, exported, applied to the draft and followed up."""
