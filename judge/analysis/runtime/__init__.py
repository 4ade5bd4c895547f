"""Code that runs inside a changed solution. It imports nothing of ours."""
