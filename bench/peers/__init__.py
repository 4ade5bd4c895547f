"""Times judge beside other local judges, on the same work in the same run. See `make bench`."""
