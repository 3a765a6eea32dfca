"""The style, panels and axes that all figures share."""
