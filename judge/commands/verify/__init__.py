"""judge verify"""
