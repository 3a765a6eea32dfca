"""Tables of no named format, read by their structure.

grid.py cuts text into rows, and table.py finds the header. body.py reads the cells below it, whose
meaning cells.py gives. layouts.py chooses among wide.py, lists.py and long.py, and doubts.py stops
them at numbers that may not be counts.
"""
