"""Kattis and ICPC problem packages, legacy and 2025-09, read where they lie."""
