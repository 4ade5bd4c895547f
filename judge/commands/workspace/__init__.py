"""judge list, show, new, init, listen, doctor and completion"""
