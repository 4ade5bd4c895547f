"""Builds, runs and checks: one program on one test gives one CaseResult."""
