"""Topics, and communities of users who take up the same topics at the same times (Fani et al.)."""
