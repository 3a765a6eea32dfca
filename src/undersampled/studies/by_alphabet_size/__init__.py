"""The first paper's estimators at several K, side by side."""
