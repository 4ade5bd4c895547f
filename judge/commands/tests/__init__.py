"""judge add, judge gen and judge import"""
