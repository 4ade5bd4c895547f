"""Runs one process under limits and measures it. It knows no verdicts."""
