"""What players will converge on, what each item is worth to them, and whether a change opens an exploit."""
