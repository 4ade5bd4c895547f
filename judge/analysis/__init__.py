"""Makes changed copies of a solution, such as one that counts its calls."""
