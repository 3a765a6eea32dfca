"""The workflow's config: one module for each section, and `loading` to check it."""
