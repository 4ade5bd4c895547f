"""judge submit and judge run"""
