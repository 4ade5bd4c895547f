"""Hydro's test data, with its config.yaml."""
