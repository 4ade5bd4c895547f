"""A class's submissions, in a folder or zip as a course site exports them."""
