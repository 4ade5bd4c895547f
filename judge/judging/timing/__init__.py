"""Schedules timed runs, and turns their times into ratios with intervals."""
