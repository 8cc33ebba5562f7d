"""The HTML report, the alluvial diagram and the exports."""
