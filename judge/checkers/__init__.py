"""Compares an output with an answer, or reads the exit of a problem's own checker."""
