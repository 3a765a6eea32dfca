"""The study of the measures other than entropy. It is in neither paper."""
