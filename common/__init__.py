"""What every layer shares: errors, progress and worker pools. It imports no other layer."""
