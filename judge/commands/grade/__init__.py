"""judge grade"""
