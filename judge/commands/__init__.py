"""One folder for each feature, with its flags, its logic and its report in separate files."""
