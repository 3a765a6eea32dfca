"""What users ask for: each function checks its input, runs an estimator and returns a `result`."""
