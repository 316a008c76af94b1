"""The search of all that players could build, which the meta, the best build and tuning share."""
