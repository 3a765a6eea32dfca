"""The study that compares estimators on distributions of known entropy."""
