"""Shows results: in the terminal, as JSON, and as pages and images."""
