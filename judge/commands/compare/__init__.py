"""judge compare"""
