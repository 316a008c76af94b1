"""What studies are made of: sampling, root finding, peers, and the fields that they vary."""
