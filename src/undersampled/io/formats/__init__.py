"""Named formats. Each is known by its own signature, and read as its specification says.

known.py lists them. A module's ``matches`` looks for the signature, and its ``read`` gives the
samples. A workbook and a Parquet file only hold a table, so they are turned into text.
"""
