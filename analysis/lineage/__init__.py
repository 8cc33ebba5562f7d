"""Communities per time slot, and their lineage (Konstantinidis et al. 2017)."""
