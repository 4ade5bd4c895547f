"""A comparison as tables and charts, and those for the terminal, Markdown, HTML and images."""
