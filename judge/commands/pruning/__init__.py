"""judge pruning: what each rule in one source saves."""
