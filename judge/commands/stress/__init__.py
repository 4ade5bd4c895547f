"""judge stress"""
