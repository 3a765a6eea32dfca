"""The default estimator. Start with `estimator`."""
