def clear_rates(gauntlet, results):
    """For each of the gauntlet's waves, the share of all runs that got through it."""
    return [float((results.waves > place).mean()) for place in range(len(gauntlet.waves))]
