"""What the commands do. They emit events and return results, and never print."""
