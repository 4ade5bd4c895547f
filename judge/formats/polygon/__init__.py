"""Full packages from Polygon, read where they lie."""
