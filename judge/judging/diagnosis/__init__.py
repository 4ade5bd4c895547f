"""Says why a solution failed, on which line, and what to try. It never changes a verdict."""
