"""Scripts that run a user's Python file in their own way; see `launch.with_driver`."""
