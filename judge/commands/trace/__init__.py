"""judge trace"""
