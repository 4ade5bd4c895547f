"""Turns events and results into tables, JSON and pages. It decides nothing."""
