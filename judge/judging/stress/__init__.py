"""The search for a failing input, which `stress` and `pruning` share."""
