"""Describes how each language is built and run, and reads sources. It runs nothing."""
