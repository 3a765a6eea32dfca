"""The machinery of the workflow: config, simulation stages, and what made each result."""
