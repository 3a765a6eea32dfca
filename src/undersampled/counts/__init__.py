"""The labelled table of counts, its fingerprints, and the checks on both."""
