"""Medians, intervals and ratios of timings. Pure functions."""
