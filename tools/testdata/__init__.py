"""Recipes for the inputs of the bundled tests. Every random choice is seeded."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
