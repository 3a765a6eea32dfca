"""What the workflow makes of a user's own counts."""
