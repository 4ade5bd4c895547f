"""The marks of a class: in the terminal, as JSON, as CSV and as a web page."""
