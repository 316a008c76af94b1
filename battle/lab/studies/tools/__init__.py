"""What studies are made of: sampling, root finding, breeding, and the fields that they vary."""
