"""What every layer shares: errors, progress, workers, terms and tables. It imports no other layer."""
